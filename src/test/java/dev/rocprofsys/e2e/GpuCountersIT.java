package dev.rocprofsys.e2e;

import static dev.rocprofsys.e2e.FakeGpus.after;
import static dev.rocprofsys.e2e.FakeGpus.amd;
import static dev.rocprofsys.e2e.FakeGpus.need;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rocprofsys.e2e.FakeGpus.Reader;
import dev.rocprofsys.e2e.programs.AwaitsCounter;
import dev.rocprofsys.perfetto.testing.Trace;
import dev.rocprofsys.perfetto.testing.Track;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** AMD's real libraries, reading made-up devices. */
class GpuCountersIT extends EndToEnd {
    /** Makes the node by which NVIDIA's driver is known. Call it after {@link FakeGpus#amd}. */
    static final String NVIDIA_DEVICE =
            "mkdir ../dev; mount --rbind /dev ../dev; mount -t tmpfs dev /dev; ln -s \"$PWD\"/../dev/* /dev; : >/dev/nvidiactl";

    private static final Map<String, String> ROCM_SMI_KEYS = Map.of(
            "GFX Busy", "GPU use (%)",
            "UMC Busy", "GPU memory use (%)",
            "Temperature", "Temperature (Sensor junction) (C)",
            "Current Power", "Average Graphics Package Power (W)",
            "Memory Usage", "VRAM Total Used Memory (B)",
            "GFX Clock", "sclk clock speed:",
            "Memory Clock", "mclk clock speed:");

    @ParameterizedTest
    @EnumSource
    void theCountersEqualWhatRocmSmiPrints(Reader reader) throws Exception {
        Jvm jvm = amd(java(AwaitsCounter.class, "GPU Memory Clock [2]"), 3).set("amd_smi_metrics", "all");
        Run run = reader.applyTo(jvm).run().succeeded();
        JsonObject printed = JsonParser.parseString(FakeGpus.output(List.of(
                        FakeGpus.TOOL,
                        "--gpus",
                        "3",
                        "--",
                        need(Path.of("/usr/bin/rocm-smi")).toString(),
                        "-utPc",
                        "--showmemuse",
                        "--showmeminfo",
                        "vram",
                        "--json")))
                .getAsJsonObject();

        Trace trace = run.trace();
        for (int gpu = 0; gpu < 3; gpu++) {
            JsonObject card = printed.getAsJsonObject("card" + gpu);
            for (Map.Entry<String, String> metric : ROCM_SMI_KEYS.entrySet()) {
                double value = Double.parseDouble(
                        card.get(metric.getValue()).getAsString().replaceAll("[^\\d.]", ""));
                assertThat(trace.counter("GPU " + metric.getKey() + " [" + gpu + "] (S)"))
                        .as("%s of GPU %d", metric.getKey(), gpu)
                        .containsOnly(metric.getValue().endsWith("(B)") ? value / 1e6 : value);
            }
        }
        assertThat(run.messages()).hasSize(2);
        assertThat(run.metadata().getAsJsonArray("gpus").get(2))
                .isEqualTo(description(2, "Fake AMD GPU 2", reader.library, reader.version));
    }

    static class WarmsUp {
        public static void main(String[] args) throws Exception {
            AwaitsCounter.main("GPU Temperature [0]");
            Path sensor = Path.of(System.getenv("FAKE_AMD_GPU"), "gpu0/hwmon/hwmon0/temp2_input");
            Files.move(
                    Files.writeString(sensor.resolveSibling("new"), "90000\n"), sensor, StandardCopyOption.ATOMIC_MOVE);
            AwaitsCounter.someSamples();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"AMD_SMI_24", "SYSFS"})
    void aChangeShows(Reader reader) throws Exception {
        Trace trace =
                reader.applyTo(amd(java(WarmsUp.class), 1)).run().succeeded().trace();

        assertThat(trace.counter("GPU Temperature [0] (S)")).startsWith(60.0).endsWith(90.0);
    }

    @ParameterizedTest
    @EnumSource(names = {"AMD_SMI_24", "ROCM_SMI_5", "SYSFS"})
    void whatACardLacksHasNoTrack(Reader reader) throws Exception {
        Jvm jvm = after(
                amd(java(AwaitsCounter.class, "GPU Memory Usage [0]"), 1),
                "(cd $FAKE_AMD_GPU/gpu0; rm gpu_metrics *_busy_percent hwmon/*/{power1,temp2}_*)");
        Run run = reader.applyTo(jvm).run().succeeded();

        assertThat(gpuTracks(run)).containsOnly("GPU Temperature [0] (S)", "GPU Memory Usage [0] (S)");
        assertThat(run.trace().counter("GPU Temperature [0] (S)"))
                .as("the edge's")
                .containsOnly(50.0);
        assertThat(run.messages()).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"AMD_SMI_24", "ROCM_SMI_6"})
    void eachVideoEngineHasATrack(Reader reader) throws Exception {
        // The driver's table in format 1.5, in which all bits are set where nothing is known.
        byte[] table = new byte[360];
        Arrays.fill(table, (byte) -1);
        ByteBuffer.wrap(table)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort(0, (short) table.length)
                .put(2, new byte[] {1, 5})
                .putShort(10, (short) 150) // curr_socket_power
                .putShort(16 + 2 * 3, (short) 33) // vcn_activity[3]
                .putShort(24 + 2 * 31, (short) 44); // jpeg_activity[31]
        Path file = Files.write(folder.resolve("gpu_metrics"), table);
        Jvm jvm = after(amd(java(AwaitsCounter.class, "JPEG Activity"), 1), "cp '" + file + "' $FAKE_AMD_GPU/gpu0");

        Run run = reader.applyTo(jvm)
                .set("amd_smi_metrics", "power,vcn_activity,jpeg_activity")
                .run()
                .succeeded();

        assertThat(gpuTracks(run)).hasSize(3);
        assertThat(run.trace().counter("GPU Current Power [0] (S)")).containsOnly(150.0);
        assertThat(run.trace().counter("GPU [0] VCN Activity [03] (S)")).containsOnly(33.0);
        assertThat(run.trace().counter("GPU [0] JPEG Activity [31] (S)")).containsOnly(44.0);
    }

    @Test
    void anMi300HasTracksForItsPartitionsAndLinks() throws Exception {
        // The driver's table in format 1.6.
        byte[] table = new byte[1664];
        Arrays.fill(table, (byte) -1);
        ByteBuffer.wrap(table)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort(0, (short) table.length)
                .put(2, new byte[] {1, 6})
                .putShort(60, (short) 8) // pcie_link_width
                .putShort(62, (short) 320) // pcie_link_speed
                .putShort(64, (short) 16) // xgmi_link_width
                .putShort(66, (short) 32) // xgmi_link_speed
                .putLong(88, 18) // pcie_bandwidth_inst
                .putLong(128 + 8 * 2, 5_000_000_000L) // xgmi_read_data_acc[2]
                .putLong(192 + 8 * 7, 77) // xgmi_write_data_acc[7]
                .putShort(306, (short) 2) // num_partition
                .putShort(312 + 32 + 2 * 31, (short) 44) // xcp_stats[0].jpeg_busy[31]
                .putShort(312 + 168 + 96 + 2 * 3, (short) 33); // xcp_stats[1].vcn_busy[3]
        Path file = Files.write(folder.resolve("gpu_metrics"), table);
        Jvm jvm = after(amd(java(AwaitsCounter.class, "PCIe Link"), 1), "cp '" + file + "' $FAKE_AMD_GPU/gpu0");

        Run run = Reader.ROCM_SMI_7
                .applyTo(jvm)
                .set("amd_smi_metrics", "vcn_activity,jpeg_activity,xgmi,pcie")
                .run()
                .succeeded();

        Map<String, Double> expected = Map.of(
                "GPU [0] VCN Busy XCP_1: [03] (S)", 33.0,
                "GPU [0] JPEG Busy XCP_0: [31] (S)", 44.0,
                "GPU XGMI Link Width [0] (S)", 16.0,
                "GPU XGMI Link Speed [0] (S)", 32.0,
                "GPU [0] XGMI Read Data [02] (S)", 5e9,
                "GPU [0] XGMI Write Data [07] (S)", 77.0,
                "GPU PCIe Link Width [0] (S)", 8.0,
                "GPU PCIe Link Speed [0] (S)", 32_000.0,
                "GPU PCIe Bandwidth Inst [0] (S)", 18.0);
        assertThat(gpuTracks(run)).hasSameElementsAs(expected.keySet());
        Trace trace = run.trace();
        expected.forEach(
                (name, value) -> assertThat(trace.counter(name)).as(name).containsOnly(value));
    }

    @Test
    void aTableThatTheLibraryRefusesCostsOnlyWhatSysfsLacks() throws Exception {
        Jvm jvm = after(
                amd(java(AwaitsCounter.class, "PCIe Link"), 1),
                "printf '\\2\\1' | dd of=$FAKE_AMD_GPU/gpu0/gpu_metrics bs=1 seek=2 conv=notrunc status=none");

        Run run = Reader.AMD_SMI_24
                .applyTo(jvm)
                .set("amd_smi_metrics", "busy,power,pcie,xgmi")
                .run()
                .succeeded();

        assertThat(run.trace().counter("GPU GFX Busy [0] (S)")).containsOnly(40.0);
        assertThat(run.trace().counter("GPU Current Power [0] (S)")).containsOnly(150.0);
        assertThat(run.trace().counter("GPU PCIe Link Speed [0] (S)")).containsOnly(2500.0);
        assertThat(Runtimes.refusals(run)).singleElement().asString().contains("xgmi");
    }

    @Test
    void onlyTheGpusThatTheProgramMayUseAreSampled() throws Exception {
        Run run = amd(java(AwaitsCounter.class, "GPU Current Power"), 4)
                .env("ROCR_VISIBLE_DEVICES", "3,GPU-0000000000001001,0")
                .env("HIP_VISIBLE_DEVICES", "0,1")
                .set("amd_smi_metrics", "power")
                .run()
                .succeeded();

        assertThat(gpuTracks(run)).containsOnly("GPU Current Power [1] (S)", "GPU Current Power [3] (S)");
    }

    @Test
    void theSettingsChooseDevicesAndMetrics() throws Exception {
        Run run = amd(java(AwaitsCounter.class, "GPU Current Power [3]"), 4)
                .set("sampling_gpus", "1-3:2")
                .set("amd_smi_metrics", "power")
                .run()
                .succeeded();

        assertThat(gpuTracks(run)).containsOnly("GPU Current Power [1] (S)", "GPU Current Power [3] (S)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"use_amd_smi=off", "sampling_gpus=none", "amd_smi_metrics=none"})
    void whenTheyAreOffJnaIsNotLoaded(String setting) throws Exception {
        Run run = amd(java(AwaitsCounter.class, "JVM Heap Used"), 1)
                .options("-Drocprofsys." + setting, "-verbose:class")
                .run()
                .succeeded();

        assertThat(run.stdout()).contains("ProcessSampler").doesNotContain("com.sun.jna");
        assertThat(gpuTracks(run)).isEmpty();
    }

    @Test
    void nvidiaCardsFollowAmdsOnTheSameTracks() throws Exception {
        Path headers = need(FakeGpus.INSTALLED.resolve("nvml/targets/x86_64-linux/include"));
        FakeGpus.compile("nvml.c", folder.resolve("libnvidia-ml.so.1"), "-I" + headers);

        Run run = after(amd(java(AwaitsCounter.class, "GPU Memory Clock [2]"), 1), NVIDIA_DEVICE)
                .env("LD_LIBRARY_PATH", folder)
                .set("amd_smi_metrics", "all")
                .run()
                .succeeded();

        Trace trace = run.trace();
        Map.of(
                        "GFX Busy [0]",
                        40.0,
                        "GFX Busy [1]",
                        81.0,
                        "GFX Busy [2]",
                        82.0,
                        "UMC Busy [1]",
                        30.0,
                        "Temperature [1]",
                        66.0,
                        "Current Power [1]",
                        310.5,
                        "Memory Usage [1]",
                        5500.0,
                        "Memory Usage [2]",
                        6000.0,
                        "GFX Clock [1]",
                        1980.0,
                        "Memory Clock [1]",
                        2619.0)
                .forEach((name, value) -> assertThat(trace.counter("GPU " + name + " (S)"))
                        .as(name)
                        .containsOnly(value));
        assertThat(gpuTracks(run)).doesNotContain("GPU Current Power [2] (S)");
        assertThat(run.metadata().getAsJsonArray("gpus").get(1)).isEqualTo(description(1, "Card 1", "NVML", "13.0.1"));
    }

    private static List<String> gpuTracks(Run run) throws Exception {
        return run.trace().tracks().stream()
                .map(Track::name)
                .filter(name -> name.startsWith("GPU "))
                .toList();
    }

    private static JsonObject description(int index, String name, String library, String version) {
        JsonObject gpu = new JsonObject();
        gpu.addProperty("index", index);
        gpu.addProperty("name", name);
        gpu.addProperty("library", library);
        gpu.addProperty("version", version);
        return gpu;
    }
}
