// The part of trace_runtime.h that is specific to C++. It includes no header, so it detects library types by SFINAE.

namespace banrye_types {

// Tag dispatch: of the viable overloads, the one with the highest rank is selected.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
typedef Rank<7> MaxRank;

template <class T> void write_value(const T &value) { write_overload(MaxRank(), value); }
template <class T> void write_pointee(const void *address) { write_overload(MaxRank(), *(const T *)address); }
template <class T> banrye_writer get_writer(const T *) { return write_pointee<T>; }
inline banrye_writer get_writer(...) { return [](const void *) { banrye_append_text("null"); }; }

template <bool> struct EnableIf {};
template <> struct EnableIf<true> { typedef void Type; };

template <class T> void write_overload(Rank<0>, const T &) { banrye_append_text("null"); }

template <class T, class = typename EnableIf<!__is_class(T)>::Type>
auto write_overload(Rank<1>, const T &number) -> decltype(void(number * 0.5)) { banrye_write_real(number); }

template <class T, class = typename EnableIf<!__is_class(T)>::Type>
auto write_overload(Rank<2>, const T &number) -> decltype(void(number % 2)) { banrye_write_integer(number); }

template <class T, class = typename EnableIf<__is_enum(T)>::Type>
void write_overload(Rank<3>, const T &name) { banrye_write_integer((long long)name); }

template <class T, banrye_size N> void write_overload(Rank<3>, const T (&array)[N]) {
    const banrye_size bytes[] = {sizeof array, sizeof(T)};
    banrye_write_array(array, write_pointee<T>, 1, bytes);
}

// A pair or a tuple. The declaration lets `get<0>(...)` parse as a call, which ADL then resolves to std::get.
template <int> void get();
template <class T> void write_parts(const T &, Rank<0>) {}
template <class T, int N> void write_parts(const T &tuple, Rank<N>) {
    write_parts(tuple, Rank<N - 1>());
    if (N > 1) banrye_append_char(',');
    banrye.is_item = 0;
    write_value(get<N - 1>(tuple));
}
template <template <class...> class T, class... Parts>
auto write_overload(Rank<3>, const T<Parts...> &tuple) -> decltype(void(get<0>(tuple))) {
    banrye_write_bracket('[');
    write_parts(tuple, Rank<sizeof...(Parts)>());
    banrye_write_bracket(']');
}

template <class T> void write_items(const T &container) {
    int is_inner = banrye_open_container('['), count = 0;
    for (auto item = container.begin(), end = container.end();
         item != end && banrye_begin_item(is_inner, count++); ++item)
        write_value<typename T::value_type>(*item);
    banrye_close_container(']');
}
template <class T, class = typename T::const_iterator>
void write_overload(Rank<4>, const T &container) { write_items(container); }

// A queue or a stack keeps its items in a protected member, `c`.
template <class T> struct AdaptorAccess : T {
    static const typename T::container_type &get_items(const T &adaptor) { return adaptor.*&AdaptorAccess::c; }
};
template <class T, class = typename T::container_type>
void write_overload(Rank<5>, const T &adaptor) { write_items(AdaptorAccess<T>::get_items(adaptor)); }

template <class T, class = typename T::mapped_type> void write_overload(Rank<6>, const T &map) {
    int is_inner = banrye_open_container('{'), count = 0;
    for (auto entry = map.begin(), end = map.end(); entry != end && banrye_begin_item(is_inner, count++); ++entry) {
        banrye_append_char('"');
        banrye.is_key++;
        write_value(entry->first);
        banrye.is_key--;
        banrye_append_text("\":");
        banrye.is_item = 1;
        banrye.was_container = 0;
        write_value(entry->second);
    }
    banrye_close_container('}');
}

template <class T> auto write_overload(Rank<7>, const T &object) -> decltype(object.banrye_write_fields()) {
    banrye_write_bracket('{');
    object.banrye_write_fields();
    banrye_write_bracket('}');
}

// Checks. A map accepts any key, and a string may be read one past its end.

enum { VARIABLE_LENGTH = -2 };  // for `int a[n]`, which no template accepts
inline long long get_size(...) { return VARIABLE_LENGTH; }
template <class T> long long get_size(Rank<0>, const T &) { return -1; }
template <class T, banrye_size N> long long get_size(Rank<1>, const T (&)[N]) { return N; }
template <class T, class = typename T::const_reverse_iterator>
long long get_size(Rank<1>, const T &container) { return container.size(); }
template <class T, class = typename T::key_type> long long get_size(Rank<2>, const T &) { return -1; }
template <class T, class = typename T::traits_type> long long get_size(Rank<3>, const T &) { return -1; }

template <class T> void check_index(Rank<0>, const char *, long long, const T &) {}
template <class T, class = typename EnableIf<!__is_class(T)>::Type>
auto check_index(Rank<1>, const char *site, long long size, const T &index) -> decltype(void(index % 2)) {
    banrye_check_index(site, size, index);
}

template <class T> bool is_empty(Rank<0>, const T &) { return false; }
template <class T, class = typename T::size_type>
auto is_empty(Rank<1>, const T &container) -> decltype(container.empty()) { return container.empty(); }

}  // namespace banrye_types

template <class T> void banrye_write_object(const char *name, const T &value) {
    // A type may overload `&`, and the GCC 5 and 6 that many have on Windows lack __builtin_addressof.
    banrye_write_variable(name, (const void *)&reinterpret_cast<const volatile char &>(value),
                          banrye_types::write_pointee<T>, 0, 0);
}
template <class Result, class... Parameters> void banrye_write_object(const char *, Result (&)(Parameters...)) {}

template <class T> void banrye_write_field(const char *name, const T &value) {
    banrye_write_name(name);
    banrye_types::write_value(value);
}

template <class T> const T &banrye_check_key(const char *site, long long size, const T &key) {
    if (size >= 0) banrye_types::check_index(banrye_types::MaxRank(), site, size, key);
    return key;
}

template <class T> T &&banrye_check_nonempty(const char *site, T &&container) {
    if (banrye.banrye_is_checking && banrye_types::is_empty(banrye_types::MaxRank(), container))
        banrye_record_violation(site, 0, 0);
    return static_cast<T &&>(container);
}

template <class T> T *banrye_check_pointer(const char *site, T *pointer) {
    if (!pointer) banrye_record_violation(site, 0, 0);
    return pointer;
}
template <class T, class = typename banrye_types::EnableIf<__is_class(T)>::Type>
const T &banrye_check_pointer(const char *, const T &iterator) { return iterator; }

#define BANRYE_GET_WRITER(value) banrye_types::get_writer(&value)
#define BANRYE_ZERO_LOCAL(local, first) \
    if (__is_trivial(__typeof__(first))) banrye_zero_local((void *)&first, sizeof local);
#define BANRYE_GET_SIZE(value) (banrye.banrye_is_checking ? banrye_types::get_size(banrye_types::MaxRank(), value) : -1)
#define BANRYE_GET_LOCAL_SIZE(value) \
    (BANRYE_GET_SIZE(value) == banrye_types::VARIABLE_LENGTH \
        ? (long long)(sizeof value / sizeof value[0]) : BANRYE_GET_SIZE(value))
