// libc++ and the judges' libstdc++ leave equal elements in different orders, and a solution may depend on that order.
// This replaces libc++'s sort and heap algorithms with ones that make the same comparisons and moves as libstdc++'s.
// It must precede every other header, so that priority_queue uses the replacements.

#define sort libcxx_sort
#define push_heap libcxx_push_heap
#define pop_heap libcxx_pop_heap
#define make_heap libcxx_make_heap
#define sort_heap libcxx_sort_heap
#include <algorithm>
#undef sort
#undef push_heap
#undef pop_heap
#undef make_heap
#undef sort_heap

namespace std {

struct __plain_less { // unlike std::less, it accepts an `operator<` that isn't const
    template <class A, class B> bool operator()(A &&a, B &&b) const { return a < b; }
};

// Store `value` at index `hole` or at one of its ancestors up to index `root`.
template <class Iterator, class Value, class Less>
void __move_hole_up(Iterator first, ptrdiff_t hole, ptrdiff_t root, Value &value, Less &less) {
    for (; hole > root && less(first[(hole - 1) / 2], value); hole = (hole - 1) / 2)
        first[hole] = std::move(first[(hole - 1) / 2]);
    first[hole] = std::move(value);
}

// Insert `value` into the subtree whose root, at index `root`, is vacant.
template <class Iterator, class Value, class Less>
void __fill_root(Iterator first, ptrdiff_t root, ptrdiff_t size, Value &value, Less &less) {
    ptrdiff_t hole = root;
    for (ptrdiff_t child; (child = 2 * hole + 1) < size; hole = child) {
        if (child + 1 < size && !less(first[child + 1], first[child])) child++;
        first[hole] = std::move(first[child]);
    }
    std::__move_hole_up(first, hole, root, value, less);
}

template <class Iterator, class Less = __plain_less> void push_heap(Iterator first, Iterator last, Less less = Less()) {
    typename iterator_traits<Iterator>::value_type value = std::move(*(last - 1));
    std::__move_hole_up(first, last - first - 1, 0, value, less);
}

template <class Iterator, class Less = __plain_less> void pop_heap(Iterator first, Iterator last, Less less = Less()) {
    ptrdiff_t size = last - first - 1;
    if (size <= 0) return;
    typename iterator_traits<Iterator>::value_type value = std::move(first[size]);
    first[size] = std::move(*first);
    std::__fill_root(first, 0, size, value, less);
}

template <class Iterator, class Less = __plain_less> void make_heap(Iterator first, Iterator last, Less less = Less()) {
    for (ptrdiff_t root = (last - first) / 2 - 1; root >= 0; root--) {
        typename iterator_traits<Iterator>::value_type value = std::move(first[root]);
        std::__fill_root(first, root, last - first, value, less);
    }
}

template <class Iterator, class Less = __plain_less> void sort_heap(Iterator first, Iterator last, Less less = Less()) {
    for (; last - first > 1; --last) std::pop_heap(first, last, less);
}

template <class Iterator, class Less> Iterator __find_median(Iterator a, Iterator b, Iterator c, Less &less) {
    if (less(*a, *b)) return less(*b, *c) ? b : less(*a, *c) ? c : a;
    return less(*a, *c) ? a : less(*b, *c) ? c : b;
}

// Quicksort that leaves ranges of up to 16 elements unsorted, and switches to heapsort at `depth_limit`.
template <class Iterator, class Less>
void __partition_ranges(Iterator first, Iterator last, int depth_limit, Less &less) {
    while (last - first > 16) {
        if (depth_limit-- == 0) {
            std::make_heap(first, last, less);
            return std::sort_heap(first, last, less);
        }
        std::iter_swap(first, std::__find_median(first + 1, first + (last - first) / 2, last - 1, less));
        Iterator left = first + 1;
        for (Iterator right = last;; std::iter_swap(left++, right)) {
            while (less(*left, *first)) ++left;
            while (less(*first, *--right)) {}
            if (!(left < right)) break;
        }
        std::__partition_ranges(left, last, depth_limit, less);
        last = left;
    }
}

template <class Iterator, class Less = __plain_less> void sort(Iterator first, Iterator last, Less less = Less()) {
    if (first == last) return;
    std::__partition_ranges(first, last, 2 * (63 - __builtin_clzll(last - first)), less);
    for (Iterator next = first + 1; next != last; ++next) {
        bool is_minimum = next - first < 16 && less(*next, *first);
        typename iterator_traits<Iterator>::value_type value = std::move(*next);
        Iterator hole = next;
        for (; hole != first && (is_minimum || less(value, *(hole - 1))); --hole) *hole = std::move(*(hole - 1));
        *hole = std::move(value);
    }
}

} // namespace std
