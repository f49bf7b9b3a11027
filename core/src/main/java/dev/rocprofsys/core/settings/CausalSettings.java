package dev.rocprofsys.core.settings;

import java.util.List;

/** The part of the registry that steers causal profiling. */
public final class CausalSettings {
    public final Setting<String> mode = Settings.add(
            "MODE", new ValueType.Choice(List.of("trace", "sampling", "causal")), "trace", "What kind of run this is");
    public final Setting<Boolean> use = Settings.flag("USE_CAUSAL", false, "The same as MODE=causal");

    CausalSettings() {}
}
