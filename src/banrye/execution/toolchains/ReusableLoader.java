package banrye;

import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;

/**
 * Loads a solution's classes once, and resets their static state before each run. That is many times faster than
 * reloading a large variant, but inexact: all classes are initialised eagerly, and enums only once.
 * This must compile on Java 8.
 */
final class ReusableLoader extends ClassLoader {
    // The JVM runs a static initialiser once. Renamed to a name of the same length, it becomes an ordinary method.
    private static final String INITIALISER = "<clinit>", RESTART = "restart$";
    private static final int INTERFACE_OR_SYNTHETIC_OR_ENUM = 0x5200;
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6;
    private static final int[] CONSTANT_BYTES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2}; // by tag

    private final Map<String, byte[]> files = new TreeMap<>();
    private final List<Field> fields = new ArrayList<>();
    private final List<Method> initialisers = new ArrayList<>();

    ReusableLoader(String classDirectory, String mainClass) throws Exception {
        Path root = Paths.get(classDirectory);
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : (Iterable<Path>) paths::iterator) {
                String name = root.relativize(path).toString().replaceAll("[/\\\\]", ".");
                if (name.endsWith(".class") && !name.startsWith("banrye.")) {
                    files.put(name.substring(0, name.lastIndexOf('.')), patchClassFile(Files.readAllBytes(path)));
                }
            }
        }
        List<String> names = new ArrayList<>(files.keySet());
        names.sort(Comparator.comparing(name -> name.endsWith("__") ? 0 : name.equals(mainClass) ? 2 : 1)); // banrye's runtimes first
        for (String name : names) collectStaticMembers(loadClass(name));
    }

    void resetStaticState() throws Exception {
        for (Field field : fields) field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0));
        for (Method initialiser : initialisers) initialiser.invoke(null);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] file = files.get(name);
        if (file == null) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, file, 0, file.length);
    }

    private void collectStaticMembers(Class<?> type) {
        if ((type.getModifiers() & INTERFACE_OR_SYNTHETIC_OR_ENUM) != 0) return;
        for (Field field : type.getDeclaredFields()) {
            field.setAccessible(true);
            if (Modifier.isStatic(field.getModifiers())) fields.add(field);
        }
        for (Method method : type.getDeclaredMethods()) {
            method.setAccessible(true);
            if (method.getName().equals(RESTART)) initialisers.add(method);
        }
    }

    /** Renames the static initialiser and clears each field's final flag. See chapter 4 of the JVM specification. */
    private static byte[] patchClassFile(byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int offset = 10, initialiser = 0;
        for (int index = 1; index < bytes.getChar(8); index++) {
            int tag = file[offset], size = tag == UTF8 ? 2 + bytes.getChar(offset + 1) : CONSTANT_BYTES[tag];
            if (tag == UTF8 && new String(file, offset + 3, size - 2).equals(INITIALISER)) initialiser = offset + 3;
            if (tag == LONG || tag == DOUBLE) index++;
            offset += 1 + size;
        }
        if ((bytes.getChar(offset) & INTERFACE_OR_SYNTHETIC_OR_ENUM) != 0) return file;
        if (initialiser > 0) System.arraycopy(RESTART.getBytes(), 0, file, initialiser, RESTART.length());
        offset += 10 + 2 * bytes.getChar(offset + 6);
        for (int remainingFields = bytes.getChar(offset - 2); remainingFields > 0; remainingFields--) {
            file[offset + 1] &= ~Modifier.FINAL;
            offset += 8;
            for (int attributes = bytes.getChar(offset - 2); attributes > 0; attributes--) offset += 6 + bytes.getInt(offset + 2);
        }
        return file;
    }
}
