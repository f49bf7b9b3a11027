package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.event.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What each call of one method needs, worked out once. A parameter's index is -1 if the method lacks it. */
final class BindingMethod {
    private static final Set<String> SHOWN = Set.of(
            "blocking_read blocking_write blocking_map blocking_copy offset src_offset dst_offset work_dim num_events"
                    .split(" "));

    /** Arrays with an element for each dimension. */
    private static final Set<String> EXTENTS = Set.of("global_work_size", "local_work_size", "region");

    record Parameter(int index, Name name) {}

    final JavaBinding binding;
    final Name function;

    /** What the device's slice is called, unless it is a kernel's. */
    final Name command;

    final List<Parameter> scalars = new ArrayList<>();
    final List<Parameter> extents = new ArrayList<>();
    final int event;
    final int kernel;
    final int dimensions;
    final int size;
    final int data;
    final int properties;
    final int errorCode;
    final boolean takesPropertyList;

    BindingMethod(ClSignature signature, JavaBinding binding, ClOutput output) {
        List<String> parameters = signature.parameters();
        for (int i = 0; i < parameters.size(); i++) {
            String name = parameters.get(i);
            if (SHOWN.contains(name)) {
                scalars.add(new Parameter(i, output.name(name)));
            } else if (EXTENTS.contains(name)) {
                extents.add(new Parameter(i, output.name(name)));
            }
        }
        this.binding = binding;
        function = output.name(signature.function());
        command = output.name(signature.function().replace("clEnqueue", ""));
        event = parameters.indexOf("event");
        kernel = parameters.indexOf("kernel");
        dimensions = parameters.indexOf("work_dim");
        size = parameters.indexOf("size");
        data = parameters.indexOf("ptr");
        properties = parameters.indexOf("properties");
        errorCode = parameters.indexOf("errcode_ret");
        takesPropertyList = signature.function().endsWith("WithProperties");
    }
}
