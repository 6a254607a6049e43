/**
 * The stack frame of a traced method. instrumentation/events.py has the format of its events. This is appended to the
 * solution, so it can import nothing, and it must compile on Java 8.
 */
final class BanryeFrame {
    private static final int MAX_LINES = 1 << 12, MAX_VALUE_LENGTH = 1 << 18, MAX_OBJECT_DEPTH = 3;
    private static final java.io.PrintStream OUT = System.out;
    private static final java.util.Map<String, java.lang.reflect.Field> STATICS = new java.util.LinkedHashMap<>();
    private static final java.util.Map<Class<?>, java.util.List<java.lang.reflect.Field>> FIELDS =
        new java.util.HashMap<>();
    private static final java.util.Map<String, String> LAST_EMITTED = new java.util.HashMap<>();
    private static final java.util.List<Object> LOCALS = new java.util.ArrayList<>();
    private static final StringBuilder TEXT = new StringBuilder();
    private static final int[] ACTIVE_COUNTS = new int[MAX_LINES];

    private static int maxDepth, maxSide, maxLength, windowStart, windowEnd, maxEvents;
    private static int coarseCount, eventCount;
    private static int depthLimit = -1;  // an event is emitted if its depth is at most this
    private static BanryeFrame topFrame;

    static {
        if (!banrye.Worker.setting.isEmpty()) {
            String[] tokens = banrye.Worker.setting.split(" ");
            maxDepth = Integer.parseInt(tokens[0]);
            maxSide = Integer.parseInt(tokens[1]);
            maxLength = Integer.parseInt(tokens[2]);
            windowStart = Integer.parseInt(tokens[3]);
            windowEnd = Integer.parseInt(tokens[4]);
            maxEvents = Integer.parseInt(tokens[5]);
            updateDepthLimit();
        }
    }

    int position;  // the running statement's loop depth * MAX_LINES + its line
    private int methodIndex, baseDepth;
    private String name;
    private BanryeFrame caller;

    static BanryeFrame enterMethod(int methodIndex, String name) {
        BanryeFrame frame = new BanryeFrame();
        frame.methodIndex = methodIndex;
        frame.name = name;
        frame.caller = topFrame;
        frame.baseDepth = (topFrame == null ? 0 : topFrame.baseDepth + topFrame.position / MAX_LINES)
            + (ACTIVE_COUNTS[methodIndex]++ > 0 ? 1 : 0);
        return topFrame = frame;
    }

    void leaveMethod() {
        ACTIVE_COUNTS[methodIndex]--;
        topFrame = caller;
    }

    static void registerStatics(Class<?> type) {
        for (java.lang.reflect.Field field : type.getDeclaredFields()) {
            if (!isStatic(field) || field.isSynthetic()) continue;
            boolean isDuplicate = STATICS.containsKey(field.getName());
            STATICS.put((isDuplicate ? type.getSimpleName() + "." : "") + field.getName(), field);
        }
    }

    boolean shouldEmit(int position) {
        this.position = position;
        return baseDepth + position / MAX_LINES <= depthLimit;
    }

    BanryeFrame addLocal(long local) { return addLocal((Object) local); }
    BanryeFrame addLocal(int local) { return addLocal((Object) local); }
    BanryeFrame addLocal(double local) { return addLocal((Object) local); }
    BanryeFrame addLocal(Object local) {
        LOCALS.add(local);
        return this;
    }

    /** Emits the changed static fields and locals. `names` lists those of LOCALS, separated by spaces. */
    void emitEvent(int isIterationStart, String names) {
        java.util.List<String> lines = new java.util.ArrayList<>(), changed = new java.util.ArrayList<>();
        for (BanryeFrame frame = this; frame != null; frame = frame.caller)
            lines.add(String.valueOf(frame.position % MAX_LINES));
        java.util.Collections.reverse(lines);
        for (java.util.Map.Entry<String, java.lang.reflect.Field> entry : STATICS.entrySet()) {
            addIfChanged(entry.getKey(), readField(entry.getValue(), null), changed);
        }
        String[] locals = names.split(" ");
        for (int i = 0; i < LOCALS.size(); i++)
            addIfChanged(name.concat(":").concat(locals[i]), LOCALS.get(i), changed);
        LOCALS.clear();

        int depth = baseDepth + position / MAX_LINES;
        OUT.print(new StringBuilder().append("\037t[").append(isIterationStart).append(',').append(lines).append(',')
            .append(depth).append(",{").append(String.join(",", changed)).append("}]\003"));
        OUT.flush();
        if (depth <= maxDepth) coarseCount++;
        eventCount++;
        updateDepthLimit();
    }

    private static void updateDepthLimit() {
        boolean isInWindow = windowStart <= coarseCount && coarseCount < windowEnd;
        depthLimit = eventCount >= maxEvents ? -1 : isInWindow ? Integer.MAX_VALUE : maxDepth;
    }

    private static void addIfChanged(String name, Object value, java.util.List<String> changed) {
        TEXT.setLength(0);
        int offset = TEXT.append('"').append(name).append("\":").length();
        writeValue(value, false, 0);
        if (TEXT.length() > MAX_VALUE_LENGTH) TEXT.replace(offset, TEXT.length(), "null");
        String entry = TEXT.toString();
        if (!entry.equals(LAST_EMITTED.put(name, entry))) changed.add(entry);
    }

    /** `isInner` is true if `value` is an item of a container. `objectDepth` counts the objects that enclose it. */
    private static void writeValue(Object value, boolean isInner, int objectDepth) {
        if (value == null || TEXT.length() > MAX_VALUE_LENGTH) TEXT.append("null");
        else if (value instanceof Integer) TEXT.append((int) (Integer) value);
        else if (value instanceof Boolean) TEXT.append((Boolean) value ? 1 : 0);
        else if (value instanceof Character) TEXT.append((int) (Character) value);
        else if (value instanceof Number) TEXT.append(Double.isFinite(((Number) value).doubleValue()) ? value : null);
        else if (value instanceof Enum) TEXT.append(((Enum<?>) value).ordinal());
        else if (value instanceof java.util.Map) writeMap((java.util.Map<?, ?>) value, isInner, objectDepth);
        else if (isContainer(value)) writeItems(value, isInner, objectDepth);
        else writeFields(value, objectDepth);
    }

    private static boolean isContainer(Object value) {
        return value instanceof java.util.Collection || value instanceof java.util.Map || value instanceof CharSequence
            || value != null && value.getClass().isArray();
    }

    private static void writeItems(Object container, boolean isInner, int objectDepth) {
        java.util.Iterator<?> items = container instanceof Iterable ? ((Iterable<?>) container).iterator() : null;
        CharSequence characters = container instanceof CharSequence ? (CharSequence) container : null;
        int size = items != null ? ((java.util.Collection<?>) container).size()
            : characters != null ? characters.length() : java.lang.reflect.Array.getLength(container);
        int limit = isInner ? maxSide : maxLength;
        TEXT.append('[');
        for (int i = 0; i < size && i < limit; i++) {
            if (i > 0) TEXT.append(',');
            if (container instanceof int[]) {  // the most common case, and reflection is slow
                TEXT.append(((int[]) container)[i]);
                continue;
            }
            Object item = items != null ? items.next()
                : characters != null ? (Object) characters.charAt(i) : java.lang.reflect.Array.get(container, i);
            if (isContainer(item)) limit = maxSide;
            writeValue(item, true, objectDepth);
        }
        TEXT.append(']');
    }

    private static void writeMap(java.util.Map<?, ?> map, boolean isInner, int objectDepth) {
        int count = 0, limit = isInner ? maxSide : maxLength;
        TEXT.append('{');
        for (java.util.Map.Entry<?, ?> entry : map.entrySet()) {
            if (count >= limit) break;
            int offset = TEXT.append(count++ > 0 ? ",\"" : "\"").length();
            writeValue(entry.getKey(), false, objectDepth);
            String key = TEXT.substring(offset).replaceAll("\"[^\"]*\":|[\\[\\]{}]", "");
            TEXT.replace(offset, TEXT.length(), key).append("\":");
            if (isContainer(entry.getValue())) limit = maxSide;
            writeValue(entry.getValue(), true, objectDepth);
        }
        TEXT.append('}');
    }

    private static void writeFields(Object object, int objectDepth) {
        java.util.List<java.lang.reflect.Field> fields = getFields(object.getClass());
        if (fields.isEmpty() || objectDepth >= MAX_OBJECT_DEPTH) {
            TEXT.append("null");
            return;
        }
        char separator = '{';
        for (java.lang.reflect.Field field : fields) {
            TEXT.append(separator).append('"').append(field.getName()).append("\":");
            writeValue(readField(field, object), false, objectDepth + 1);
            separator = ',';
        }
        TEXT.append('}');
    }

    /** Returns all instance fields of a solution's class, and the public ones of a library class such as Point. */
    private static java.util.List<java.lang.reflect.Field> getFields(Class<?> type) {
        java.util.List<java.lang.reflect.Field> fields = FIELDS.get(type);
        if (fields != null) return fields;
        FIELDS.put(type, fields = new java.util.ArrayList<>());
        if (type.getSuperclass() != null) fields.addAll(getFields(type.getSuperclass()));
        boolean isSolutionClass = type.getClassLoader() == BanryeFrame.class.getClassLoader();
        for (java.lang.reflect.Field field : type.getDeclaredFields()) {
            boolean isAccessible = isSolutionClass || java.lang.reflect.Modifier.isPublic(field.getModifiers());
            if (isAccessible && !isStatic(field) && !field.isSynthetic()) fields.add(field);
        }
        return fields;
    }

    private static boolean isStatic(java.lang.reflect.Field field) {
        return java.lang.reflect.Modifier.isStatic(field.getModifiers());
    }

    /** Only a record's fields are still private in this build, and each has an accessor. */
    private static Object readField(java.lang.reflect.Field field, Object owner) {
        try {
            if (!java.lang.reflect.Modifier.isPrivate(field.getModifiers())) return field.get(owner);
            return field.getDeclaringClass().getMethod(field.getName()).invoke(owner);
        } catch (ReflectiveOperationException inaccessible) {
            return null;
        }
    }
}
