package dev.rocprofsys.core.event;

import java.util.List;

/** The categories of the agent's own events. Applications may use any other name for theirs. */
public final class Categories {
    public static final String CAUSAL = "causal";
    public static final String FORK = "fork";
    public static final String HOST = "host";
    public static final String HTTP = "http";
    public static final String JUNIT = "junit";
    public static final String JVM = "jvm";
    public static final String MPI = "mpi";
    public static final String OMPT = "ompt";
    public static final String PTHREAD = "pthread";
    public static final String ROCPROFSYS = "rocprofsys";
    public static final String SPARK = "spark";
    public static final String TASK = "task";
    public static final String TIMER_SAMPLING = "timer_sampling";
    public static final String USER = "user";

    // Those of GPU runtimes.
    public static final String OPENCL = "opencl";
    public static final String ROCM_HIP_API = "rocm_hip_api";
    public static final String ROCM_KERNEL_DISPATCH = "rocm_kernel_dispatch";
    public static final String ROCM_MARKER_API = "rocm_marker_api";
    public static final String ROCM_MEMORY_COPY = "rocm_memory_copy";
    public static final String ROCM_RCCL_API = "rocm_rccl_api";

    // Those of counters.
    public static final String AMD_SMI = "amd_smi";
    public static final String COMM_DATA = "comm_data";
    public static final String CPU_FREQUENCY = "cpu_frequency";
    public static final String DEVICE_BUSY_GFX = "device_busy_gfx";
    public static final String DEVICE_BUSY_MM = "device_busy_mm";
    public static final String DEVICE_BUSY_UMC = "device_busy_umc";
    public static final String DEVICE_JPEG_ACTIVITY = "device_jpeg_activity";
    public static final String DEVICE_MEMORY_USAGE = "device_memory_usage";
    public static final String DEVICE_POWER = "device_power";
    public static final String DEVICE_TEMP = "device_temp";
    public static final String DEVICE_VCN_ACTIVITY = "device_vcn_activity";
    public static final String PROCESS_CONTEXT_SWITCH = "process_context_switch";
    public static final String PROCESS_KERNEL_CPU_TIME = "process_kernel_cpu_time";
    public static final String PROCESS_MEMORY_HWM = "process_memory_hwm";
    public static final String PROCESS_PAGE_FAULT = "process_page_fault";
    public static final String PROCESS_SAMPLING = "process_sampling";
    public static final String PROCESS_USER_CPU_TIME = "process_user_cpu_time";
    public static final String PROCESS_VIRTUAL_MEMORY = "process_virtual_memory";
    public static final String ROCM_COUNTER_COLLECTION = "rocm_counter_collection";
    public static final String THREAD_HARDWARE_COUNTER = "thread_hardware_counter";

    public static final List<String> ALL = List.of(
            CAUSAL,
            FORK,
            HOST,
            HTTP,
            JUNIT,
            MPI,
            OMPT,
            PTHREAD,
            ROCPROFSYS,
            SPARK,
            TASK,
            TIMER_SAMPLING,
            USER,
            OPENCL,
            ROCM_HIP_API,
            ROCM_KERNEL_DISPATCH,
            ROCM_MARKER_API,
            ROCM_MEMORY_COPY,
            ROCM_RCCL_API,
            AMD_SMI,
            COMM_DATA,
            CPU_FREQUENCY,
            DEVICE_BUSY_GFX,
            DEVICE_BUSY_MM,
            DEVICE_BUSY_UMC,
            DEVICE_JPEG_ACTIVITY,
            DEVICE_MEMORY_USAGE,
            DEVICE_POWER,
            DEVICE_TEMP,
            DEVICE_VCN_ACTIVITY,
            JVM,
            PROCESS_CONTEXT_SWITCH,
            PROCESS_KERNEL_CPU_TIME,
            PROCESS_MEMORY_HWM,
            PROCESS_PAGE_FAULT,
            PROCESS_SAMPLING,
            PROCESS_USER_CPU_TIME,
            PROCESS_VIRTUAL_MEMORY,
            ROCM_COUNTER_COLLECTION,
            THREAD_HARDWARE_COUNTER);

    private Categories() {}
}
