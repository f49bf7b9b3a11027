package dev.rocprofsys.nativebridge.rocprofiler;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.settings.Spelling;
import dev.rocprofsys.nativebridge.NativeException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Turns a list such as {@code SQ_WAVES,FETCH_SIZE:device=1} into a configuration of counters for each GPU. */
final class CounterChoice {
    private static final String DEVICE = ":device=";

    private final Sdk sdk;
    private final Losses losses;
    private final List<String> words;

    private CounterChoice(Sdk sdk, Losses losses, List<String> words) {
        this.sdk = sdk;
        this.losses = losses;
        this.words = words;
    }

    /** A counter that cannot be had costs one line. A GPU that is left with none has no entry. */
    static Map<GpuAgent, Long> configure(Sdk sdk, List<GpuAgent> gpus, List<String> words, Losses losses)
            throws NativeException {
        CounterChoice choice = new CounterChoice(sdk, losses, words);
        Map<GpuAgent, Long> configurations = new LinkedHashMap<>();
        for (GpuAgent gpu : gpus) {
            long configuration = choice.configure(gpu);
            if (configuration != 0) {
                configurations.put(gpu, configuration);
            }
        }
        for (String word : words) {
            if (gpus.stream().noneMatch(gpu -> nameFor(gpu, word) != null)) {
                choice.refuse(word, "there is no such device; the number of GPUs is " + gpus.size());
            }
        }
        return configurations;
    }

    /** Adds the counters one by one, so that one too many for the hardware does not cost the others. */
    private long configure(GpuAgent gpu) throws NativeException {
        Map<String, Long> available = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (words.stream().anyMatch(word -> nameFor(gpu, word) != null)) {
            HardwareCounter.of(sdk, gpu).forEach(counter -> available.put(counter.name(), counter.id()));
        }
        long[] chosen = {};
        long configuration = 0;
        for (String word : words) {
            String name = nameFor(gpu, word);
            Long id = name == null ? null : available.get(name);
            if (id != null) {
                long[] more = LongStream.concat(LongStream.of(chosen), LongStream.of(id))
                        .distinct()
                        .toArray();
                long[] created = new long[1];
                int status = sdk.call("create_counter_config", gpu.id(), more, (long) more.length, created);
                if (status == Sdk.SUCCESS) {
                    chosen = more;
                    configuration = created[0];
                } else {
                    refuse(
                            word,
                            "GPU " + gpu.index() + ": "
                                    + sdk.failure("create_counter_config", status)
                                            .getMessage());
                }
            } else if (name != null) {
                String advice =
                        available.isEmpty() ? "" : "; the nearest is " + Spelling.nearest(name, available.keySet());
                refuse(word, "GPU " + gpu.index() + " does not have it" + advice);
            }
        }
        return configuration;
    }

    private void refuse(String word, String reason) {
        losses.disable("GPU counter " + word, reason);
    }

    /** The name of the counter, or null if the word is meant for another GPU. */
    private static @Nullable String nameFor(GpuAgent gpu, String word) {
        int suffix = word.toLowerCase(Locale.ROOT).indexOf(DEVICE);
        if (suffix < 0) {
            return word;
        }
        return word.substring(suffix + DEVICE.length()).equals(String.valueOf(gpu.index()))
                ? word.substring(0, suffix)
                : null;
    }
}
