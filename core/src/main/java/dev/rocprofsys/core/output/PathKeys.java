package dev.rocprofsys.core.output;

import dev.rocprofsys.core.secrets.Secrets;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Expands the native tool's {@code %keys%} in output paths. What is not a key stays as it is. */
public final class PathKeys {
    /** One of each kind. */
    public static final List<String> EXAMPLES = List.of("""
            %tag% %argv% %args% %argt% %arg0% %tag_hash% %argv_hash% %args_hash% %argt_hash% %arg0_hash% \
            %pid% %ppid% %pgid% %psid% %psize% %rank% %size% %job% %nid% %launch_time% \
            %env{USER}% %cfg{ROCPROFSYS_SAMPLING_FREQ}% %p %r %s %j %m""".split(" "));

    /** Leaves room for the rest of a name within the 255 bytes of most file systems. */
    private static final int MAX_COMMAND_LENGTH = 80;

    private static final String HASH = "_hash";
    private static final Map<String, String> SHORT_KEYS =
            Map.of("p", "pid", "r", "rank", "s", "size", "j", "job", "m", "argt_hash");

    private final Program program;
    private final Configuration configuration;
    private final LaunchTime launchTime;

    PathKeys(Program program, Configuration configuration, LaunchTime launchTime) {
        this.program = program;
        this.configuration = configuration;
        this.launchTime = launchTime;
    }

    /** For a path of this JVM that is needed before its recording exists. */
    public static String expandNow(String template, Configuration configuration) {
        Program program = Program.current();
        return new PathKeys(program, configuration, LaunchTime.inDefaultZone(program.launchMillis())).expand(template);
    }

    String expand(String template) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < template.length(); ) {
            i = expandAt(template, i, path);
        }
        return path.toString();
    }

    /** Appends what stands at {@code start}, and returns the index after it. */
    private int expandAt(String template, int start, StringBuilder path) {
        char first = template.charAt(start);
        if ((first == '%' || first == '$') && start + 1 < template.length()) {
            int end = template.indexOf(first == '%' ? '%' : '}', start + 1);
            String value = end < 0 ? null : valueOf(template.substring(start + 1, first == '%' ? end : end + 1));
            if (value != null) {
                path.append(value);
                return end + 1;
            }
            String longKey = SHORT_KEYS.get(template.substring(start + 1, start + 2));
            if (first == '%' && longKey != null) {
                path.append(valueOf(longKey));
                return start + 2;
            }
        }
        path.append(first);
        return start + 1;
    }

    private @Nullable String valueOf(String key) {
        Map<String, String> environment = program.environment();
        if (key.startsWith("env{") && key.endsWith("}")) {
            String variable = key.substring(4, key.length() - 1);
            return Secrets.isSecretKey(variable) ? Secrets.MASK : Secrets.mask(environment.getOrDefault(variable, ""));
        }
        if (key.startsWith("cfg{") && key.endsWith("}")) {
            return Secrets.mask(configuration.text(key.substring(4, key.length() - 1)))
                    .replace(',', '-');
        }
        return switch (key) {
            case "tag" -> program.tag();
            case "pid" -> Long.toString(program.pid());
            case "ppid" -> statField(1);
            case "pgid" -> statField(2);
            case "psid" -> statField(3);
            case "psize" ->
                Long.toString(ProcessHandle.current().parent().stream()
                        .flatMap(ProcessHandle::children)
                        .count());
            case "rank" -> Objects.requireNonNullElse(program.rank(), "0");
            case "size" -> Objects.requireNonNullElse(Program.firstNumber(environment, Program.SIZE_VARIABLES), "1");
            case "job" -> environment.getOrDefault("SLURM_JOB_ID", "0");
            case "nid" -> program.fileId();
            case "launch_time" -> launchTime.format(configuration.get(Settings.TIME_FORMAT));
            default -> commandKey(key);
        };
    }

    private @Nullable String commandKey(String key) {
        boolean hashed = key.endsWith(HASH);
        List<String> words = wordsOf(hashed ? key.substring(0, key.length() - HASH.length()) : key);
        if (words == null) {
            return null;
        }
        String text = String.join("_", words).replace('/', '_').replaceFirst("^[._]+", "");
        if (hashed && !words.isEmpty()) {
            return md5(text);
        }
        return text.substring(0, Math.min(text.length(), MAX_COMMAND_LENGTH));
    }

    private @Nullable List<String> wordsOf(String key) {
        if (!key.startsWith("arg")) {
            return key.equals("tag") ? List.of(program.tag()) : null;
        }
        List<String> command = Secrets.mask(program.command());
        List<String> arguments = command.subList(1, command.size());
        if (key.matches("arg\\d{1,4}")) {
            int index = Integer.parseInt(key.substring(3));
            return index < command.size() ? List.of(command.get(index)) : List.of();
        }
        return switch (key) {
            case "argv" -> command;
            case "args" -> arguments;
            case "argt" ->
                Stream.concat(Stream.of(program.tag()), arguments.stream()).toList();
            default -> null;
        };
    }

    private static String statField(int index) {
        List<String> fields = ProcFiles.statFields("/proc/self/stat");
        return fields.isEmpty() ? "0" : fields.get(index);
    }

    private static String md5(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
