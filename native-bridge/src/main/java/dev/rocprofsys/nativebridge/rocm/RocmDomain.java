package dev.rocprofsys.nativebridge.rocm;

import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What can be recorded of ROCm, by its words in {@code ROCM_DOMAINS}. */
public enum RocmDomain {
    HIP_CALLS("hip_runtime_api hip_api"),
    RCCL_CALLS("rccl_api"),
    MARKERS("marker_api marker_core_range_api roctx"),
    KERNELS("kernel_dispatch"),
    COPIES("memory_copy");

    private final String words;

    RocmDomain(String words) {
        this.words = words;
    }

    public static Set<RocmDomain> wantedBy(Configuration configuration) {
        Set<RocmDomain> wanted = EnumSet.noneOf(RocmDomain.class);
        for (RocmDomain domain : values()) {
            if (!Collections.disjoint(List.of(domain.words.split(" ")), configuration.get(Settings.ROCM_DOMAINS))) {
                wanted.add(domain);
            }
        }
        if (configuration.get(Settings.USE_RCCLP)) {
            wanted.add(RCCL_CALLS);
        }
        return wanted;
    }
}
