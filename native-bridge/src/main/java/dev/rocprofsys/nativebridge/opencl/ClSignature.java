package dev.rocprofsys.nativebridge.opencl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The OpenCL function behind a method of a binding.
 *
 * @param parameters the C names of the method's parameters, in the method's order
 */
record ClSignature(String function, List<String> parameters) {
    /** As in CL/cl.h. An ellipsis stands for the three parameters that every command has. */
    private static final Map<String, List<String>> FUNCTIONS = parse("""
            clCreateCommandQueue context device properties errcode_ret
            clCreateCommandQueueWithProperties context device properties errcode_ret
            clBuildProgram program num_devices device_list options pfn_notify user_data
            clFinish command_queue
            clWaitForEvents num_events event_list
            clEnqueueNDRangeKernel command_queue kernel work_dim global_work_offset global_work_size local_work_size ...
            clEnqueueTask command_queue kernel ...
            clEnqueueReadBuffer command_queue buffer blocking_read offset size ptr ...
            clEnqueueWriteBuffer command_queue buffer blocking_write offset size ptr ...
            clEnqueueCopyBuffer command_queue src_buffer dst_buffer src_offset dst_offset size ...
            clEnqueueFillBuffer command_queue buffer pattern pattern_size offset size ...
            clEnqueueReadBufferRect command_queue buffer blocking_read buffer_origin host_origin region \
            buffer_row_pitch buffer_slice_pitch host_row_pitch host_slice_pitch ptr ...
            clEnqueueWriteBufferRect command_queue buffer blocking_write buffer_origin host_origin region \
            buffer_row_pitch buffer_slice_pitch host_row_pitch host_slice_pitch ptr ...
            clEnqueueCopyBufferRect command_queue src_buffer dst_buffer src_origin dst_origin region \
            src_row_pitch src_slice_pitch dst_row_pitch dst_slice_pitch ...
            clEnqueueReadImage command_queue image blocking_read origin region row_pitch slice_pitch ptr ...
            clEnqueueWriteImage command_queue image blocking_write origin region input_row_pitch input_slice_pitch ptr ...
            clEnqueueCopyImage command_queue src_image dst_image src_origin dst_origin region ...
            clEnqueueFillImage command_queue image fill_color origin region ...
            clEnqueueCopyImageToBuffer command_queue src_image dst_buffer src_origin region dst_offset ...
            clEnqueueCopyBufferToImage command_queue src_buffer dst_image src_offset dst_origin region ...
            clEnqueueMapBuffer command_queue buffer blocking_map map_flags offset size ... errcode_ret
            clEnqueueMapImage command_queue image blocking_map map_flags origin region image_row_pitch \
            image_slice_pitch ... errcode_ret
            clEnqueueUnmapMemObject command_queue memobj mapped_ptr ...
            clEnqueueMigrateMemObjects command_queue num_mem_objects mem_objects flags ...
            clEnqueueSVMMemcpy command_queue blocking_copy dst_ptr src_ptr size ...
            clEnqueueSVMMemFill command_queue svm_ptr pattern pattern_size size ...
            clEnqueueSVMMap command_queue blocking_map flags svm_ptr size ...
            clEnqueueSVMUnmap command_queue svm_ptr ...
            """);

    /** Returns null unless the function is one that we trace. */
    static @Nullable ClSignature of(String function) {
        List<String> parameters = FUNCTIONS.get(function);
        return parameters == null ? null : new ClSignature(function, parameters);
    }

    ClSignature without(String parameter) {
        List<String> rest = new ArrayList<>(parameters);
        rest.remove(parameter);
        return new ClSignature(function, rest);
    }

    private static Map<String, List<String>> parse(String table) {
        Map<String, List<String>> functions = new HashMap<>();
        for (String line : table.replace("...", "num_events_in_wait_list event_wait_list event")
                .split("\n", 0)) {
            List<String> words = List.of(line.split(" ", 0));
            functions.put(words.get(0), words.subList(1, words.size()));
        }
        return functions;
    }
}
