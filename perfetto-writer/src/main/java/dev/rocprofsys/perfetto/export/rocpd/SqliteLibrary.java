package dev.rocprofsys.perfetto.export.rocpd;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/** Loads SQLite's native library. The driver would look for it by URL, and the files inside our jar have none. */
final class SqliteLibrary {
    private static final String FOLDER = "org.sqlite.lib.path";
    private static final String NAME = "org.sqlite.lib.name";

    private static boolean loaded;

    private SqliteLibrary() {}

    static synchronized void load() throws IOException {
        if (loaded || System.getProperty(FOLDER) != null) {
            return;
        }
        String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + LibraryLoaderUtil.getNativeLibName();
        Path copy = Files.createTempFile("rocprof-sys-", LibraryLoaderUtil.getNativeLibName());
        try (InputStream in = SQLiteJDBCLoader.class.getClassLoader().getResourceAsStream(resource.substring(1))) {
            if (in == null) {
                throw new IOException(
                        "The jar lacks " + resource + ". Take it from sqlite-jdbc, and give its folder as -D" + FOLDER);
            }
            Files.write(copy, in.readAllBytes());
            System.load(copy.toAbsolutePath().toString());
            // The driver loads it again, which does nothing, and so learns that it is there.
            System.setProperty(FOLDER, String.valueOf(copy.toAbsolutePath().getParent()));
            System.setProperty(NAME, String.valueOf(copy.getFileName()));
            loaded = SQLiteJDBCLoader.initialize();
        } catch (IOException e) {
            throw e;
        } catch (Exception | UnsatisfiedLinkError e) {
            throw new IOException("Cannot load SQLite from java.io.tmpdir: " + e.getMessage(), e);
        } finally {
            copy.toFile().delete();
        }
    }
}
