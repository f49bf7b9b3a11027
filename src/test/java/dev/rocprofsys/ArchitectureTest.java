package dev.rocprofsys;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** Holds each module, in its pom and in its compiled classes, to the dependencies that the architecture gives it. */
class ArchitectureTest {
    /** Modules by folder, libraries by artifact id. A module of the build that has no row here fails. */
    private static final Map<String, List<String>> MAY_USE = Map.of(
            "api", List.of(),
            "core", List.of("gson"),
            "perfetto-writer", List.of("core", "protobuf-java", "sqlite-jdbc"),
            "native-bridge", List.of("core", "jna"),
            "causal", List.of("core", "gson"),
            "analysis", List.of("core", "perfetto-writer", "causal", "gson", "protobuf-java"),
            "cli",
                    List.of(
                            "core",
                            "perfetto-writer",
                            "native-bridge",
                            "causal",
                            "analysis",
                            "picocli",
                            "sqlite-jdbc",
                            "gson",
                            "byte-buddy-dep",
                            "asm"),
            "agent",
                    List.of(
                            "api",
                            "core",
                            "perfetto-writer",
                            "native-bridge",
                            "causal",
                            "byte-buddy-dep",
                            "asm-tree",
                            "async-profiler"));

    private static final Map<String, String> LIBRARY_PACKAGES = Map.ofEntries(
            Map.entry("jspecify", "org.jspecify"),
            Map.entry("gson", "com.google.gson"),
            Map.entry("protobuf-java", "com.google.protobuf"),
            Map.entry("jna", "com.sun.jna"),
            Map.entry("sqlite-jdbc", "org.sqlite"),
            Map.entry("picocli", "picocli"),
            Map.entry("async-profiler", "one.profiler"),
            Map.entry("asm-tree", "org.objectweb.asm"),
            Map.entry("asm", "org.objectweb.asm"),
            Map.entry("byte-buddy-dep", "net.bytebuddy"));

    private static final Set<String> MAY_USE_ANYTHING =
            Set.of("dist", "benchmarks", "examples", "applications", "stress");

    private static final Path ROOT = Path.of(System.getProperty("root.directory"));

    private static final Set<String> JDK_PACKAGES = ModuleFinder.ofSystem().findAll().stream()
            .flatMap(module -> module.descriptor().packages().stream())
            .collect(toSet());

    static List<String> modules() throws XPathExpressionException {
        return select(ROOT, "//*[name()='module']").stream()
                .filter(module -> !MAY_USE_ANYTHING.contains(module))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("modules")
    void thePomDeclaresNothingElse(String module) throws XPathExpressionException {
        String artifacts = "//*[name()='dependency'][not(*[name()='scope']='test')]/*[name()='artifactId']";

        assertThat(select(ROOT.resolve(module), artifacts))
                .map(artifact -> artifact.replaceFirst("^rocprof-sys-", ""))
                .isSubsetOf(mayUse(module));
    }

    @ParameterizedTest
    @MethodSource("modules")
    void theClassesUseNothingElse(String module) {
        JavaClasses own = classesOf(module);
        Set<String> packages = new HashSet<>(JDK_PACKAGES);
        List<String> libraries = new ArrayList<>();
        own.forEach(type -> packages.add(type.getPackageName()));
        for (String used : mayUse(module)) {
            if (LIBRARY_PACKAGES.containsKey(used)) {
                libraries.add(LIBRARY_PACKAGES.get(used) + ".");
            } else {
                classesOf(used).forEach(type -> packages.add(type.getPackageName()));
            }
        }

        classes()
                .should()
                .onlyDependOnClassesThat(describe("are in the JDK or " + mayUse(module), (JavaClass used) -> {
                    JavaClass type = used.getBaseComponentType();
                    return packages.contains(type.getPackageName())
                            || libraries.stream().anyMatch(type.getName()::startsWith);
                }))
                .check(own);
    }

    @ParameterizedTest
    @MethodSource("modules")
    void noPackagesFormACycle(String module) {
        slices().matching("dev.rocprofsys.(**)").should().beFreeOfCycles().check(classesOf(module));
    }

    @Test
    void onlyOnePackageReachesIntoTheJdk() {
        // The bridge becomes a part of java.base.
        noClasses()
                .that()
                .resideOutsideOfPackages("..agent.internals", "..agent.bridge")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("jdk.internal..", "sun..")
                .check(classesOf("agent"));
    }

    private static List<String> mayUse(String module) {
        assertThat(MAY_USE).containsKey(module);
        List<String> all = new ArrayList<>(MAY_USE.get(module));
        all.add("jspecify");
        return all;
    }

    private static JavaClasses classesOf(String module) {
        return new ClassFileImporter().importPath(ROOT.resolve(module).resolve("target/classes"));
    }

    private static List<String> select(Path folder, String xpath) throws XPathExpressionException {
        InputSource pom = new InputSource(folder.resolve("pom.xml").toUri().toString());
        NodeList nodes = (NodeList) XPathFactory.newInstance().newXPath().evaluate(xpath, pom, XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }
}
