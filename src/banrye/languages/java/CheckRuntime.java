/** Emits check violations, in the format of instrumentation/events.py. This is appended to the solution. */
final class BanryeCheck {
    private static final java.io.PrintStream OUT = System.out;
    private static final java.util.Map<Integer, Object> RECEIVERS = new java.util.HashMap<>();

    /** Stores `object` until the index or key of the access `accessIndex` has been evaluated. */
    static <T> T checkReceiver(int accessIndex, String site, T object) {
        if (object == null) emitViolation(site, 0, 0);
        RECEIVERS.put(accessIndex, object);
        return object;
    }

    static <T> T checkNonempty(String site, T object) {
        if (object instanceof java.util.Collection && ((java.util.Collection<?>) object).isEmpty())
            emitViolation(site, 0, 0);
        return object;
    }

    // The overloads keep a key's type, on which map lookup and the overloads of `remove` depend.
    static char checkKey(int accessIndex, String indexSite, String keySite, char key) {
        checkAccess(RECEIVERS.get(accessIndex), indexSite, keySite, key, key);
        return key;
    }

    static int checkKey(int accessIndex, String indexSite, String keySite, int key) {
        checkAccess(RECEIVERS.get(accessIndex), indexSite, keySite, key, key);
        return key;
    }

    static long checkKey(int accessIndex, String indexSite, String keySite, long key) {
        checkAccess(RECEIVERS.get(accessIndex), indexSite, keySite, key, key);
        return key;
    }

    static <T> T checkKey(int accessIndex, String indexSite, String keySite, T key) {
        checkAccess(RECEIVERS.get(accessIndex), indexSite, keySite, key, key instanceof Integer ? (Integer) key : 0);
        return key;
    }

    private static void checkAccess(Object container, String indexSite, String keySite, Object key, long index) {
        int size = container instanceof java.util.List ? ((java.util.List<?>) container).size()
            : container instanceof CharSequence ? ((CharSequence) container).length()
            : container != null && container.getClass().isArray() ? java.lang.reflect.Array.getLength(container) : -1;
        if (size >= 0 && (index < 0 || index >= size)) emitViolation(indexSite, index, size);
        if (container instanceof java.util.Map && !((java.util.Map<?, ?>) container).containsKey(key)) {
            boolean isPrintable = key instanceof Number || key instanceof String || key instanceof Character;
            String text = isPrintable ? key.toString().replaceAll("[\\p{Cntrl}\"\\\\]", "?") : "";
            emitViolation(keySite, "\"" + text + "\"", 0);
        }
    }

    private static void emitViolation(String site, Object value, int size) {
        OUT.print("\037v[" + site + ",0," + value + "," + size + "]\003");
        OUT.flush();
    }
}
