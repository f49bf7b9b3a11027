package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Named;
import dev.rocprofsys.perfetto.testing.Slice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskNameIT extends Scenarios {
    TaskNameIT() {
        super(Named.class);
    }

    @ParameterizedTest
    @CsvSource({
        "ofClass, Named$Job",
        "ofLambda, Named.lambda$ofLambda$0",
        "ofFutureTask, Named$Job",
        "ofForwarder, Named$Job",
        "ofWrapper, Named$Job",
        "ofDecorator, Named$Job",
        "ofHeldMethod, Named$Job.size",
        "ofJobWithCallback, Named$Download",
        "ofBoundReference, Named$Job.size",
        "ofUnboundReference, Named$Job.size",
        "ofConstructor, Named$Job.new",
        "ofBoxingReference, Named$Job.twice"
    })
    void aTaskIsNamedForTheUsersCode(String scenario, String name) {
        Slice task = tasksOf(scenario).one();

        assertThat(task.name()).isEqualTo("task " + name);
        assertThat(task.stringArg("package")).isEqualTo(Named.class.getPackageName());
    }

    @Test
    void namingATaskDoesNotKeepItsClassLoader() {
        assertThat(tasksOf("unloading").names()).containsExactly("task Named$Job");
        assertThat(during("unloading").inCategory("user").names()).containsExactly("unloaded");
    }
}
