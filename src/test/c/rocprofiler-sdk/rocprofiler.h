/*
 * The part of rocprofiler-sdk's interface that sdk_stand_in.c needs. No package archive has AMD's header, but with that
 * header's folder first on the include path, the stand-in compiles against it too. The kinds of tracing are numbered
 * differently here on purpose, since the agent must find them by name.
 */
#include <stddef.h>
#include <stdint.h>

#define HANDLE(name) typedef struct { uint64_t handle; } rocprofiler_##name##_t
HANDLE(context_id); HANDLE(buffer_id); HANDLE(agent_id); HANDLE(queue_id); HANDLE(counter_id); HANDLE(counter_config_id);

typedef enum {
    ROCPROFILER_STATUS_SUCCESS = 0,
    ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND = 4,
    ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_STARTED = 11,
    ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED = 16,
    ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_ABI = 18,
    ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT = 19,
    ROCPROFILER_STATUS_ERROR_HSA_NOT_LOADED = 22,
    ROCPROFILER_STATUS_ERROR_OUT_OF_RESOURCES = 29,
    ROCPROFILER_STATUS_ERROR_EXCEEDS_HW_LIMIT = 38
} rocprofiler_status_t;

typedef enum {
    ROCPROFILER_CALLBACK_TRACING_RCCL_API = 2,
    ROCPROFILER_CALLBACK_TRACING_MEMORY_COPY,
    ROCPROFILER_CALLBACK_TRACING_KERNEL_DISPATCH,
    ROCPROFILER_CALLBACK_TRACING_CODE_OBJECT,
    ROCPROFILER_CALLBACK_TRACING_MARKER_CORE_API,
    ROCPROFILER_CALLBACK_TRACING_HIP_RUNTIME_API,
    ROCPROFILER_CALLBACK_TRACING_LAST
} rocprofiler_callback_tracing_kind_t;

typedef enum {
    ROCPROFILER_CALLBACK_PHASE_NONE, ROCPROFILER_CALLBACK_PHASE_ENTER, ROCPROFILER_CALLBACK_PHASE_EXIT
} rocprofiler_callback_phase_t;

enum {
    ROCPROFILER_HIP_RUNTIME_API_ID_hipMalloc = 10,
    ROCPROFILER_HIP_RUNTIME_API_ID_hipMemcpy,
    ROCPROFILER_HIP_RUNTIME_API_ID_hipLaunchKernel,
    ROCPROFILER_HIP_RUNTIME_API_ID_hipModuleLaunchKernel,
    ROCPROFILER_RCCL_API_ID_ncclAllReduce = 1,
    ROCPROFILER_MARKER_CORE_API_ID_roctxMarkA = 0,
    ROCPROFILER_MARKER_CORE_API_ID_roctxRangePushA,
    ROCPROFILER_MARKER_CORE_API_ID_roctxRangePop,
    ROCPROFILER_MARKER_CORE_API_ID_roctxRangeStartA,
    ROCPROFILER_MARKER_CORE_API_ID_roctxRangeStop,
    ROCPROFILER_CODE_OBJECT_LOAD = 1,
    ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER,
    ROCPROFILER_KERNEL_DISPATCH_ENQUEUE = 1,
    ROCPROFILER_KERNEL_DISPATCH_COMPLETE,
    ROCPROFILER_MEMORY_COPY_HOST_TO_DEVICE = 2
};

typedef enum { ROCPROFILER_AGENT_TYPE_CPU = 1, ROCPROFILER_AGENT_TYPE_GPU } rocprofiler_agent_type_t;
typedef enum { ROCPROFILER_AGENT_INFO_VERSION_0 = 1 } rocprofiler_agent_version_t;
typedef enum { ROCPROFILER_COUNTER_INFO_VERSION_0 = 1 } rocprofiler_counter_info_version_id_t;
typedef enum { ROCPROFILER_COUNTER_FLAG_NONE } rocprofiler_counter_flag_t;
typedef int32_t rocprofiler_tracing_operation_t;
typedef union { uint64_t value; void *ptr; } rocprofiler_user_data_t;
typedef struct { uint32_t x, y, z; } rocprofiler_dim3_t;

typedef struct {
    uint64_t size;
    rocprofiler_agent_id_t id;
    rocprofiler_agent_type_t type;
    char properties[268];
    int32_t logical_node_type_id;
    char later[12];
} rocprofiler_agent_v0_t;

typedef struct {
    rocprofiler_context_id_t context_id;
    uint64_t thread_id;
    struct { uint64_t internal, external, ancestor; } correlation_id;
    rocprofiler_callback_tracing_kind_t kind;
    rocprofiler_tracing_operation_t operation;
    rocprofiler_callback_phase_t phase;
    void *payload;
} rocprofiler_callback_tracing_record_t;

typedef struct {
    uint64_t size;
    union {
        struct { void **ptr; size_t size; } hipMalloc;
        struct { void *dst, *src; size_t sizeBytes; int kind; } hipMemcpy;
        struct { void *function; rocprofiler_dim3_t numBlocks, dimBlocks; void **args; size_t sharedMemBytes; } hipLaunchKernel;
        struct {
            void *f;
            unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
        } hipModuleLaunchKernel;
        char largest[88];
    } args;
    char retval[24];
} rocprofiler_callback_tracing_hip_api_data_t;

typedef struct { uint64_t size; char args[64], retval[8]; } rocprofiler_callback_tracing_rccl_api_data_t;

typedef struct {
    uint64_t size;
    union {
        struct { const char *message; } roctxMarkA, roctxRangePushA, roctxRangeStartA;
        struct { uint64_t id; } roctxRangeStop;
        char largest[16];
    } args;
    union { uint64_t roctx_range_id_t_retval; } retval;
} rocprofiler_callback_tracing_marker_api_data_t;

typedef struct {
    uint64_t size, kernel_id, code_object_id;
    const char *kernel_name;
    char later[56];
} rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t;

typedef struct {
    uint64_t size;
    rocprofiler_agent_id_t agent_id;
    rocprofiler_queue_id_t queue_id;
    uint64_t kernel_id, dispatch_id;
    uint32_t private_segment_size, group_segment_size;
    rocprofiler_dim3_t workgroup_size, grid_size;
    char later[56];
} rocprofiler_kernel_dispatch_info_t;

typedef struct {
    uint64_t size, start_timestamp, end_timestamp;
    rocprofiler_kernel_dispatch_info_t dispatch_info;
} rocprofiler_callback_tracing_kernel_dispatch_data_t;

typedef struct {
    uint64_t size, start_timestamp, end_timestamp;
    rocprofiler_agent_id_t dst_agent_id, src_agent_id;
    uint64_t bytes, dst_address, src_address;
} rocprofiler_callback_tracing_memory_copy_data_t;

typedef struct {
    uint64_t size;
    struct { uint64_t internal, external; } correlation_id;
    uint64_t start_timestamp, end_timestamp;
    rocprofiler_kernel_dispatch_info_t dispatch_info;
} rocprofiler_dispatch_counting_service_data_t;

typedef struct { uint64_t id; double counter_value; uint64_t later[3]; } rocprofiler_counter_record_t;
typedef struct { rocprofiler_counter_id_t id; const char *name, *description; uint64_t later[3]; } rocprofiler_counter_info_v0_t;
typedef struct { size_t size; const char *name; uint32_t handle; } rocprofiler_client_id_t;

typedef struct {
    size_t size;
    int (*initialize)(void (*)(rocprofiler_client_id_t), void *);
    void (*finalize)(void *);
    void *tool_data;
} rocprofiler_tool_configure_result_t;

typedef rocprofiler_tool_configure_result_t *(*rocprofiler_configure_func_t)(uint32_t, const char *, uint32_t, rocprofiler_client_id_t *);
typedef void (*rocprofiler_callback_tracing_cb_t)(rocprofiler_callback_tracing_record_t, rocprofiler_user_data_t *, void *);
typedef rocprofiler_status_t (*rocprofiler_query_available_agents_cb_t)(rocprofiler_agent_version_t, const void **, size_t, void *);
typedef rocprofiler_status_t (*rocprofiler_available_counters_cb_t)(rocprofiler_agent_id_t, rocprofiler_counter_id_t *, size_t, void *);
typedef rocprofiler_status_t (*rocprofiler_device_counting_agent_cb_t)(rocprofiler_context_id_t, rocprofiler_counter_config_id_t);
typedef void (*rocprofiler_device_counting_service_cb_t)(rocprofiler_context_id_t, rocprofiler_agent_id_t, rocprofiler_device_counting_agent_cb_t, void *);
typedef void (*rocprofiler_dispatch_counting_service_cb_t)(rocprofiler_dispatch_counting_service_data_t, rocprofiler_counter_config_id_t *, rocprofiler_user_data_t *, void *);
typedef void (*rocprofiler_dispatch_counting_record_cb_t)(rocprofiler_dispatch_counting_service_data_t, rocprofiler_counter_record_t *, size_t, rocprofiler_user_data_t, void *);
