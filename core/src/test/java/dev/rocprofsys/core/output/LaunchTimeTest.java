package dev.rocprofsys.core.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Properties;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchTimeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %F_%H.%M    |      0 | 2025-03-05_17.07
            %y%m%d %j   |      0 | 250305 064
            %T %R %S    |      0 | 17:07:09 17:07 09
            %a %A %b %B |      0 | Wed Wednesday Mar March
            %I %p       |      0 | 05 PM
            %I %p       | -18000 | 12 PM
            %F %I %p    |  25200 | 2025-03-06 12 AM
            %R%z        |  20700 | 22:52+0545
            %R%z        | -12600 | 13:37-0330
            %s          |   3600 | 1741194429
            100%% %Q %  |      0 | 100% %Q %
            """)
    void formatsAsStrftimeDoes(String pattern, int offsetSeconds, String expected) {
        assertThat(new LaunchTime(Launches.MILLIS, offsetSeconds).format(pattern))
                .isEqualTo(expected);
    }

    @Test
    void theApplicationCanStillChooseItsZone() {
        TimeZone zone = TimeZone.getDefault();
        Properties properties = (Properties) System.getProperties().clone();
        try {
            System.setProperty("user.timezone", "Asia/Tokyo");
            TimeZone.setDefault(null);
            assertThat(LaunchTime.inDefaultZone(Launches.MILLIS).format("%F %R"))
                    .isEqualTo("2025-03-06 02:07");

            System.setProperty("user.timezone", "America/Lima");
            assertThat(TimeZone.getDefault().getID()).isEqualTo("America/Lima");
        } finally {
            System.setProperties(properties);
            TimeZone.setDefault(zone);
        }
    }
}
