package banrye;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/**
 * The persistent worker: runs a solution on one input after another in one JVM. Each run reloads the solution's
 * classes, so no static field survives, unless the request permits ReusableLoader. workers/protocol.py defines the
 * frames. This must compile on Java 8.
 */
public final class Worker {
    private static final int MAX_RETAINED_STDERR_BYTES = 1 << 17;
    private static final Map<String, byte[]> CLASS_FILES = new ConcurrentHashMap<>();
    private static final ThreadGroup SOLUTION_THREADS = new ThreadGroup("main");
    private static volatile Run current;
    private static ReusableLoader reusableLoader;

    /** The current run's RunRequest.configuration, which an instrumented variant reads. */
    public static String setting = System.getenv().getOrDefault("BANRYE_SETTING", "");

    /** Replaces System.exit, which would end the worker. */
    public static void exit(int code) {
        if (current == null) System.exit(code);
        current.recordExit(code);
        throw new Exit();
    }

    public static void main(String[] arguments) throws Exception {
        DataInputStream requests = new DataInputStream(System.in);
        DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        while (true) {
            byte[] body = new byte[requests.readInt() - Long.BYTES - 1];
            Run run = current = new Run(requests.readLong(), requests.readBoolean());
            requests.readFully(body);
            ByteArrayInputStream input = new ByteArrayInputStream(body);
            setting = readLine(input);
            run.argument = readLine(input);
            run.startMainThread(arguments[0], arguments[1], input);
            run.sendReply(replies);
        }
    }

    private static String readLine(ByteArrayInputStream input) {
        StringBuilder line = new StringBuilder();
        for (int character; (character = input.read()) != '\n'; ) line.append((char) character);
        return line.toString();
    }

    private static final class Exit extends Error {
        Exit() {
            super(null, null, false, false); // nobody reads its stack trace
        }
    }

    private static final class Run {
        final long outputLimit;
        final boolean mayReuseClasses;
        String argument;
        final ByteArrayOutputStream output = new ByteArrayOutputStream(), errors = new ByteArrayOutputStream();
        final CountDownLatch finished = new CountDownLatch(1);
        Thread thread;
        volatile long cpuNanoseconds;
        int exitCode;
        boolean hasExceededOutputLimit;

        Run(long outputLimit, boolean mayReuseClasses) {
            this.mayReuseClasses = mayReuseClasses;
            this.outputLimit = outputLimit;
        }

        void startMainThread(String classDirectory, String mainClass, InputStream input) throws Exception {
            if (mayReuseClasses && reusableLoader == null) reusableLoader = new ReusableLoader(classDirectory, mainClass);
            ClassLoader loader = mayReuseClasses ? reusableLoader : new FreshLoader(classDirectory);
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            PrintStream stderr = new PrintStream(new OutputSink(errors), true, "UTF-8");
            System.setIn(new BufferedInputStream(input));
            System.setOut(new PrintStream(new OutputSink(output), true, "UTF-8"));
            System.setErr(stderr);
            thread = new Thread(SOLUTION_THREADS, () -> recordExit(invokeMain(main, stderr)), "main");
            thread.start();
        }

        /** Runs main and the threads that it starts, and returns the exit code. */
        int invokeMain(Method main, PrintStream stderr) {
            int code = 0;
            try {
                if (mayReuseClasses) reusableLoader.resetStaticState();
                main.invoke(null, (Object) (argument.isEmpty() ? new String[0] : new String[] {argument}));
            } catch (Throwable error) {
                stderr.print("Exception in thread \"main\" ");
                (error instanceof InvocationTargetException ? error.getCause() : error).printStackTrace(stderr);
                code = 1;
            }
            for (Thread other; (other = findNonDaemonThread()) != null; ) {
                try {
                    other.join();
                } catch (InterruptedException ignored) {
                    // A real JVM would keep waiting.
                }
            }
            return code;
        }

        Thread findNonDaemonThread() {
            Thread[] threads = new Thread[SOLUTION_THREADS.activeCount() + 1];
            SOLUTION_THREADS.enumerate(threads);
            for (Thread other : threads) {
                if (other != null && other != thread && !other.isDaemon()) return other;
            }
            return null;
        }

        /** Only the first call has an effect. Later output is discarded, since a real process would have exited. */
        synchronized void recordExit(int code) {
            if (finished.getCount() == 0) return;
            exitCode = File.separatorChar == '/' ? code & 0xFF : code;
            cpuNanoseconds = java.lang.management.ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            finished.countDown();
        }

        void sendReply(DataOutputStream replies) throws Exception {
            finished.await();
            if (!hasExceededOutputLimit) thread.join(100);
            boolean needsRestart = hasExceededOutputLimit || thread.isAlive() || SOLUTION_THREADS.activeCount() > 0;
            if (hasExceededOutputLimit) output.reset();
            replies.writeInt(Long.BYTES + Double.BYTES + 2 + Integer.BYTES + output.size() + errors.size());
            replies.writeLong(Integer.toUnsignedLong(exitCode));
            replies.writeDouble(cpuNanoseconds / 1e9);
            replies.writeBoolean(hasExceededOutputLimit);
            replies.writeBoolean(needsRestart);
            replies.writeInt(output.size());
            output.writeTo(replies);
            errors.writeTo(replies);
            replies.flush();
        }

        final class OutputSink extends OutputStream {
            final ByteArrayOutputStream buffer;

            OutputSink(ByteArrayOutputStream buffer) {
                this.buffer = buffer;
            }

            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                synchronized (Run.this) {
                    if (finished.getCount() == 0) return;
                    if (buffer == errors && buffer.size() > MAX_RETAINED_STDERR_BYTES) buffer.reset();
                    if (buffer == output && buffer.size() + length > outputLimit) {
                        hasExceededOutputLimit = true;
                        recordExit(0);
                    } else {
                        buffer.write(bytes, start, length);
                    }
                }
            }
        }
    }

    /** Defines the solution's classes itself, and delegates only the others to its parent. */
    private static final class FreshLoader extends ClassLoader {
        private static final byte[] NOT_A_SOLUTION_CLASS = new byte[0];
        final String classDirectory;

        FreshLoader(String classDirectory) {
            this.classDirectory = classDirectory;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] file = CLASS_FILES.computeIfAbsent(name, this::readClassFile);
            if (file == NOT_A_SOLUTION_CLASS) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, file, 0, file.length);
        }

        byte[] readClassFile(String name) {
            if (name.startsWith(Worker.class.getName())) return NOT_A_SOLUTION_CLASS;
            try {
                return Files.readAllBytes(Paths.get(classDirectory, name.replace('.', '/') + ".class"));
            } catch (IOException missing) {
                return NOT_A_SOLUTION_CLASS;
            }
        }
    }
}
