package dev.rocprofsys.nativebridge;

import com.sun.jna.Function;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import dev.rocprofsys.core.settings.Environment;
import java.io.File;
import java.lang.module.ModuleDescriptor.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A native library, loaded until the process ends. */
public final class SharedLibrary {
    /** A symbol that is missing fails the load rather than a later call, and none shadows the application's. */
    private static final int RTLD_NOW_AND_LOCAL = 2;

    /** JNA unloads a library that has become unreachable, though its threads and exit handlers may remain. */
    private static final List<NativeLibrary> LOADED = new CopyOnWriteArrayList<>();

    private final String name;
    private final NativeLibrary library;

    private SharedLibrary(String name, NativeLibrary library) {
        this.name = name;
        this.library = library;
        LOADED.add(library);
    }

    /** As {@link #find}, but one of them must be installed. */
    public static SharedLibrary open(List<String> names) throws NativeException {
        SharedLibrary library = find(names);
        if (library == null) {
            throw new NativeException("cannot find " + String.join(" or ", names));
        }
        return library;
    }

    /**
     * Loads the first of these files that the dynamic linker finds, or that is in ROCm's folder. Returns null if there
     * is none.
     *
     * @throws NativeException if JNA cannot start, or the library is there but does not load
     */
    public static @Nullable SharedLibrary find(List<String> names) throws NativeException {
        Jna.start();
        for (String path : withRocmFolder(names)) {
            try {
                return new SharedLibrary(
                        path, NativeLibrary.getInstance(path, Map.of(Library.OPTION_OPEN_FLAGS, RTLD_NOW_AND_LOCAL)));
            } catch (UnsatisfiedLinkError e) {
                // JNA lists its attempts. The first has the dynamic linker's own words.
                Throwable first = e.getSuppressed().length > 0 ? e.getSuppressed()[0] : e;
                String reason = String.valueOf(first.getMessage());
                // Only the name at the message's start is the same in every locale. If that name is not our path, or
                // if the file exists, then the library is installed and something else is wrong.
                if (!reason.startsWith(path + ": ") || new File(path).isFile()) {
                    throw new NativeException("cannot load " + path + ": " + reason, e);
                }
            }
        }
        return null;
    }

    /** The name or path by which it was loaded. */
    public String name() {
        return name;
    }

    /** The refusal of a version whose structs may differ from those that we read and write. */
    public NativeException unknownLayout(String version, String knownVersions) {
        return new NativeException(
                name + " is version " + version + ", and the layout of its records is known only for " + knownVersions);
    }

    public Function function(String symbol) throws NativeException {
        Function function = optionalFunction(symbol);
        if (function == null) {
            throw new NativeException(name + " has no " + symbol);
        }
        return function;
    }

    public @Nullable Function optionalFunction(String symbol) {
        try {
            return library.getFunction(symbol);
        } catch (UnsatisfiedLinkError absent) {
            return null;
        }
    }

    /** Binds the static native methods of a class to the functions of their names. Such calls box nothing. */
    public void implement(Class<?> type) throws NativeException {
        try {
            Native.register(type, library);
        } catch (UnsatisfiedLinkError e) {
            throw new NativeException(name + " lacks a function: " + e.getMessage(), e);
        }
    }

    private static List<String> withRocmFolder(List<String> names) {
        List<String> paths = new ArrayList<>(names);
        for (File folder : rocmFolders()) {
            for (String name : names) {
                File file = new File(folder, "lib/" + name);
                if (file.isFile()) {
                    paths.add(file.getAbsolutePath());
                }
            }
        }
        return paths;
    }

    /** ROCm's folder, and then the folders {@code core-X.Y} in it that newer packages use, the latest first. */
    private static List<File> rocmFolders() {
        File root = new File(Objects.requireNonNullElse(Environment.variables().get("ROCM_PATH"), "/opt/rocm"));
        Map<Version, File> releases = new TreeMap<>(Comparator.reverseOrder());
        for (String name : Objects.requireNonNullElse(root.list(), new String[0])) {
            if (name.matches("core-\\d{1,4}(\\.\\d{1,4})*")) {
                releases.put(Version.parse(name.substring("core-".length())), new File(root, name));
            }
        }
        List<File> folders = new ArrayList<>(List.of(root));
        folders.addAll(releases.values());
        return folders;
    }
}
