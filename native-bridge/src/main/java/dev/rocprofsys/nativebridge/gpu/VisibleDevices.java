package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.counter.KernelFile;
import dev.rocprofsys.core.settings.Environment;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The AMD GPUs that the environment leaves to the program. {@code ROCR_VISIBLE_DEVICES} picks among the driver's nodes,
 * and HIP's variable then picks among those. As in the runtimes, a list ends at its first mistake.
 */
final class VisibleDevices {
    private static final String NODES = "/sys/class/kfd/kfd/topology/nodes";

    /** The domain, the bus and the device. The partitions of a card differ in the other bits. */
    private static final long CARD_BITS = 0xffffffff_0000fff8L;

    /** A GPU as the compute driver lists it. */
    record Node(long pciAddress, long uniqueId) {}

    /** Null if no variable is set. */
    private final @Nullable List<Node> visible;

    VisibleDevices(Supplier<List<Node>> nodes, Map<String, String> environment) {
        String rocr = environment.get("ROCR_VISIBLE_DEVICES");
        String hip = environment.getOrDefault("HIP_VISIBLE_DEVICES", environment.get("CUDA_VISIBLE_DEVICES"));
        List<Node> all = rocr == null && hip == null ? List.of() : nodes.get();
        this.visible = all.isEmpty() ? null : pick(pick(all, rocr), hip);
    }

    static VisibleDevices ofThisProcess() {
        return new VisibleDevices(VisibleDevices::readNodes, Environment.variables());
    }

    boolean include(long pciAddress) {
        return visible == null
                || pciAddress == GpuDevice.UNKNOWN_ADDRESS
                || visible.stream().anyMatch(node -> ((node.pciAddress ^ pciAddress) & CARD_BITS) == 0);
    }

    private static List<Node> pick(List<Node> nodes, @Nullable String list) {
        if (list == null) {
            return nodes;
        }
        Set<Node> picked = new LinkedHashSet<>();
        for (String word : list.split(",", -1)) {
            List<Node> matches = matching(nodes, word.strip().toLowerCase(Locale.ROOT));
            if (matches.size() != 1) {
                break;
            }
            picked.add(matches.get(0));
        }
        return List.copyOf(picked);
    }

    /** A word is an index, or the start of an id such as {@code GPU-4b2c1a9f8d3e6f7a}. */
    private static List<Node> matching(List<Node> nodes, String word) {
        return IntStream.range(0, nodes.size())
                .filter(index -> word.equals(String.valueOf(index))
                        || (word.length() > "gpu-".length()
                                && "gpu-%016x"
                                        .formatted(nodes.get(index).uniqueId)
                                        .startsWith(word)))
                .mapToObj(nodes::get)
                .toList();
    }

    /** A container is not allowed to read the nodes of GPUs that it lacks, and the runtimes skip those too. */
    private static List<Node> readNodes() {
        List<Node> nodes = new ArrayList<>();
        KernelFile file = new KernelFile();
        for (int number = 0; new File(NODES, String.valueOf(number)).exists(); number++) {
            Map<String, String> properties = new HashMap<>();
            for (String line :
                    file.read(NODES + "/" + number + "/properties").text().split("\n", 0)) {
                String[] nameAndValue = line.split(" ", 2);
                properties.put(nameAndValue[0], nameAndValue[nameAndValue.length - 1]);
            }
            if (numberIn(properties, "simd_count") > 0) {
                long address = numberIn(properties, "domain") << 32 | numberIn(properties, "location_id");
                nodes.add(new Node(address, numberIn(properties, "unique_id")));
            }
        }
        return nodes;
    }

    private static long numberIn(Map<String, String> properties, String name) {
        return Long.parseUnsignedLong(properties.getOrDefault(name, "0"));
    }
}
