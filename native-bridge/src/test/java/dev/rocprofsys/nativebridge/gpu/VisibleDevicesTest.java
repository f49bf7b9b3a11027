package dev.rocprofsys.nativebridge.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VisibleDevicesTest {
    /** The driver's order is not that of the buses. */
    private static final List<VisibleDevices.Node> NODES = List.of(
            new VisibleDevices.Node(0x0500, 0xaa00000000000001L),
            new VisibleDevices.Node(0x0300, 0xab00000000000002L),
            new VisibleDevices.Node(0x0400, 0x3L));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                             |       |   | 3 4 5
            0                |       |   | 5
            2, 1             |       |   | 3 4
            2,0              | 1     |   | 5
                             |       | 1 | 3
                             | 2     | 1 | 4
            GPU-AB           |       |   | 3
            GPU-a            |       |   | ''
            1,7,0            |       |   | 3
            ''               |       |   | ''
                             | -1    |   | ''
            """)
    void theVariablesPickAsTheRuntimesDo(String rocr, String hip, String cuda, String buses) {
        Map<String, String> environment = new HashMap<>();
        environment.put("ROCR_VISIBLE_DEVICES", rocr);
        environment.put("HIP_VISIBLE_DEVICES", hip);
        environment.put("CUDA_VISIBLE_DEVICES", cuda);
        environment.values().removeIf(Objects::isNull);

        VisibleDevices visible = new VisibleDevices(() -> NODES, environment);

        assertThat(IntStream.of(3, 4, 5)
                        .filter(bus -> visible.include((long) bus << 8))
                        .mapToObj(String::valueOf)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(buses);
    }
}
