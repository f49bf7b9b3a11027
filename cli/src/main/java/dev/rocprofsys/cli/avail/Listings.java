package dev.rocprofsys.cli.avail;

import static dev.rocprofsys.cli.avail.Table.AVAILABLE;
import static dev.rocprofsys.cli.avail.Table.DESCRIPTION;
import static dev.rocprofsys.cli.avail.Table.VALUE;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.output.PathKeys;
import dev.rocprofsys.core.profile.Component;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.gpu.GpuInfo;
import dev.rocprofsys.nativebridge.perf.CounterInfo;
import dev.rocprofsys.nativebridge.rocprofiler.HardwareCounter;
import java.util.List;
import java.util.stream.Stream;

/** The tables that {@code avail} can print. */
final class Listings {
    private Listings() {}

    static Table settings(Configuration configuration) {
        return new Table(
                List.of("Setting", VALUE, DESCRIPTION),
                Settings.all().stream()
                        .map(setting -> List.of(setting.variable(), configuration.text(setting), setting.description()))
                        .toList());
    }

    static Table categories() {
        return new Table(
                List.of("Category"), Categories.ALL.stream().map(List::of).toList());
    }

    static Table components() {
        return new Table(
                List.of("Component", DESCRIPTION),
                Stream.of(Component.values())
                        .map(component -> List.of(component.id(), component.description()))
                        .toList());
    }

    static Table keys(Configuration configuration) {
        return new Table(
                List.of("Key", VALUE),
                PathKeys.EXAMPLES.stream()
                        .map(key -> List.of(key, PathKeys.expandNow(key, configuration)))
                        .toList());
    }

    static Table counters() {
        return new Table(
                List.of("Counter", AVAILABLE, "Other names", DESCRIPTION),
                CounterInfo.tryAll().stream()
                        .map(counter -> List.of(
                                counter.names().get(0),
                                counter.obstacle().isEmpty() ? "yes" : "no",
                                String.join(
                                        " ",
                                        counter.names()
                                                .subList(1, counter.names().size())),
                                counter.obstacle()))
                        .toList());
    }

    /** Has no rows without rocprofiler-sdk. The names are as {@code ROCM_EVENTS} takes them. */
    static Table gpuCounters() {
        List<HardwareCounter> counters = List.of();
        try {
            counters = HardwareCounter.findAll();
        } catch (NativeException e) {
            Messages.warn("Cannot list the counters of GPUs: " + e.getMessage());
        }
        return new Table(
                List.of("GPU counter", DESCRIPTION),
                counters.stream()
                        .map(counter -> List.of(
                                counter.name() + ":device=" + counter.gpu(),
                                Messages.oneLine(counter.description().replace('\n', ' '))
                                        .strip()))
                        .toList());
    }

    static Table gpus() {
        return new Table(
                List.of("GPU", "Name", "Library", "Version"),
                GpuInfo.findAll(new Losses()).stream()
                        .map(gpu -> List.of(Integer.toString(gpu.index()), gpu.name(), gpu.library(), gpu.version()))
                        .toList());
    }
}
