/*
 * Stands in for rocprofiler-sdk 1 and for the runtimes that it watches, on a machine with a CPU and two GPUs. It keeps
 * the SDK's rules: services are configured only while the tool initialises, and no counter is sampled before the
 * runtime starts. The environment variable FAULT makes it misbehave.
 */
#if __has_include(<rocprofiler-sdk/registration.h>)
#include <rocprofiler-sdk/registration.h>
#endif
#include <pthread.h>
#include <rocprofiler-sdk/rocprofiler.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define STATUS(name) ROCPROFILER_STATUS_ERROR_##name
#define OK ROCPROFILER_STATUS_SUCCESS
#define KIND(name) ROCPROFILER_CALLBACK_TRACING_##name
#define ENTER ROCPROFILER_CALLBACK_PHASE_ENTER
#define EXIT ROCPROFILER_CALLBACK_PHASE_EXIT
#define HIP(name) ROCPROFILER_HIP_RUNTIME_API_ID_##name
#define MARKER(name) ROCPROFILER_MARKER_CORE_API_ID_##name

enum { CPU = 70, GPU_0, GPU_1, KERNEL = 9, CONTEXTS = 8, COUNTERS = 3, REGISTERS = 2, INSTANCES = 150 };

/* GPU 0 lacks the last. A configuration's handle has a bit for each of its counters. */
static const char *const counter_names[COUNTERS] = {"SQ_WAVES", "GRBM_COUNT", "FETCH_SIZE"};

static struct {
    int started;
    rocprofiler_callback_tracing_cb_t tracing[KIND(LAST)];
    rocprofiler_dispatch_counting_service_cb_t choose_counters;
    rocprofiler_dispatch_counting_record_cb_t take_counters;
    rocprofiler_device_counting_service_cb_t choose_sampled;
    void *sampled_data;
    rocprofiler_agent_id_t sampled_agent;
    _Atomic uint64_t sampled;
} contexts[CONTEXTS];

static uint64_t last_context;
static int initializing;
static _Atomic uint64_t last_id;

static int has_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault != NULL && strcmp(fault, name) == 0;
}

/* The SDK. */

rocprofiler_status_t rocprofiler_get_version(uint32_t *major, uint32_t *minor, uint32_t *patch) {
    *major = has_fault("version") ? 2 : 1;
    *minor = 4;
    *patch = 1;
    return OK;
}

const char *rocprofiler_get_status_string(rocprofiler_status_t status) {
    return status == STATUS(EXCEEDS_HW_LIMIT) ? "exceeds the hardware" : "a mistake";
}

#ifndef WITHOUT_FORCE_CONFIGURE
rocprofiler_status_t rocprofiler_force_configure(rocprofiler_configure_func_t configure) {
    if (has_fault("locked")) {
        return STATUS(CONFIGURATION_LOCKED);
    }
    rocprofiler_client_id_t client = {sizeof client};
    rocprofiler_tool_configure_result_t *tool = configure(10401, "1.4.1", 0, &client);
    if (tool->size != sizeof *tool || tool->finalize != NULL) {
        abort();
    }
    initializing = 1;
    tool->initialize(NULL, tool->tool_data);
    initializing = 0;
    return OK;
}
#endif

rocprofiler_status_t rocprofiler_create_context(rocprofiler_context_id_t *context) {
    context->handle = ++last_context;
    return initializing ? OK : STATUS(CONFIGURATION_LOCKED);
}

rocprofiler_status_t rocprofiler_start_context(rocprofiler_context_id_t context) {
    contexts[context.handle].started = 1;
    return contexts[context.handle].choose_sampled ? STATUS(HSA_NOT_LOADED) : OK;
}

rocprofiler_status_t rocprofiler_query_callback_tracing_kind_name(rocprofiler_callback_tracing_kind_t kind,
                                                                  const char **name, uint64_t *length) {
#define NAME_KIND(text) if (kind == KIND(text)) { *name = #text; *length = strlen(#text); return OK; }
    NAME_KIND(HIP_RUNTIME_API) NAME_KIND(MARKER_CORE_API) NAME_KIND(CODE_OBJECT) NAME_KIND(KERNEL_DISPATCH)
    NAME_KIND(MEMORY_COPY)
    if (!has_fault("no_rccl")) {
        NAME_KIND(RCCL_API)
    }
    return STATUS(KIND_NOT_FOUND);
}

rocprofiler_status_t rocprofiler_query_callback_tracing_kind_operation_name(rocprofiler_callback_tracing_kind_t kind,
                                                                            rocprofiler_tracing_operation_t operation,
                                                                            const char **name, uint64_t *length) {
    *name = kind == KIND(RCCL_API)              ? "ncclAllReduce"
            : operation == HIP(hipMalloc)       ? "hipMalloc"
            : operation == HIP(hipMemcpy)       ? "hipMemcpy"
            : operation == HIP(hipLaunchKernel) ? "hipLaunchKernel"
                                                : "hipModuleLaunchKernel";
    *length = strlen(*name);
    return OK;
}

rocprofiler_status_t rocprofiler_configure_callback_tracing_service(rocprofiler_context_id_t context,
                                                                    rocprofiler_callback_tracing_kind_t kind,
                                                                    const rocprofiler_tracing_operation_t *operations,
                                                                    size_t count,
                                                                    rocprofiler_callback_tracing_cb_t callback,
                                                                    void *data) {
    contexts[context.handle].tracing[kind] = callback;
    return !initializing ? STATUS(CONFIGURATION_LOCKED) : count != 0 ? STATUS(INVALID_ARGUMENT) : OK;
}

rocprofiler_status_t rocprofiler_query_available_agents(rocprofiler_agent_version_t version,
                                                        rocprofiler_query_available_agents_cb_t callback, size_t size,
                                                        void *data) {
#define AGENT(kind, number, index) {.size = sizeof agents[0], .id = {number}, .type = kind, .logical_node_type_id = index}
    static const rocprofiler_agent_v0_t agents[3] = {AGENT(ROCPROFILER_AGENT_TYPE_CPU, CPU, 0),
                                                     AGENT(ROCPROFILER_AGENT_TYPE_GPU, GPU_0, 0),
                                                     AGENT(ROCPROFILER_AGENT_TYPE_GPU, GPU_1, 1)};
    const void *pointers[] = {&agents[0], &agents[1], &agents[2]};
    if (version != ROCPROFILER_AGENT_INFO_VERSION_0 || size > sizeof agents[0]) {
        return STATUS(INCOMPATIBLE_ABI);
    }
    return callback(version, pointers, 3, data);
}

rocprofiler_status_t rocprofiler_iterate_agent_supported_counters(rocprofiler_agent_id_t agent,
                                                                  rocprofiler_available_counters_cb_t callback,
                                                                  void *data) {
    rocprofiler_counter_id_t counters[COUNTERS] = {{0}, {1}, {2}};
    return callback(agent, counters, agent.handle == GPU_0 ? COUNTERS - 1 : COUNTERS, data);
}

rocprofiler_status_t rocprofiler_query_counter_info(rocprofiler_counter_id_t counter,
                                                    rocprofiler_counter_info_version_id_t version, void *info) {
    *(rocprofiler_counter_info_v0_t *)info = (rocprofiler_counter_info_v0_t){
        .id = counter, .name = counter_names[counter.handle], .description = "Counts\nthings"};
    return version == ROCPROFILER_COUNTER_INFO_VERSION_0 ? OK : STATUS(INCOMPATIBLE_ABI);
}

rocprofiler_status_t rocprofiler_query_record_counter_id(uint64_t instance, rocprofiler_counter_id_t *counter) {
    counter->handle = instance >> 48;
    return OK;
}

rocprofiler_status_t rocprofiler_create_counter_config(rocprofiler_agent_id_t agent, rocprofiler_counter_id_t *counters,
                                                       size_t count, rocprofiler_counter_config_id_t *config) {
    for (size_t i = 0; i < count; i++) {
        config->handle |= 1 << counters[i].handle;
    }
    return count > REGISTERS ? STATUS(EXCEEDS_HW_LIMIT) : OK;
}

/* Each instance of counter n on GPU g reads n + 1 + 10 * g. */
static size_t read_counters(uint64_t config, uint64_t agent, rocprofiler_counter_record_t *records) {
    size_t count = 0;
    for (uint64_t counter = 0; counter < COUNTERS; counter++) {
        for (int instance = 0; instance < INSTANCES && (config >> counter & 1); instance++) {
            records[count++] = (rocprofiler_counter_record_t){.id = counter << 48 | instance,
                                                              .counter_value = counter + 1 + 10 * (agent - GPU_0)};
        }
    }
    return count;
}

rocprofiler_status_t rocprofiler_configure_callback_dispatch_counting_service(
    rocprofiler_context_id_t context, rocprofiler_dispatch_counting_service_cb_t choose, void *choose_data,
    rocprofiler_dispatch_counting_record_cb_t take, void *take_data) {
    contexts[context.handle].choose_counters = choose;
    contexts[context.handle].take_counters = take;
    return initializing ? OK : STATUS(CONFIGURATION_LOCKED);
}

rocprofiler_status_t rocprofiler_configure_device_counting_service(rocprofiler_context_id_t context,
                                                                   rocprofiler_buffer_id_t buffer,
                                                                   rocprofiler_agent_id_t agent,
                                                                   rocprofiler_device_counting_service_cb_t choose,
                                                                   void *data) {
    contexts[context.handle].choose_sampled = choose;
    contexts[context.handle].sampled_data = data;
    contexts[context.handle].sampled_agent = agent;
    return initializing ? OK : STATUS(CONFIGURATION_LOCKED);
}

rocprofiler_status_t rocprofiler_sample_device_counting_service(rocprofiler_context_id_t context,
                                                                rocprofiler_user_data_t data,
                                                                rocprofiler_counter_flag_t flags,
                                                                rocprofiler_counter_record_t *output, size_t *count) {
    if (!contexts[context.handle].started) {
        return STATUS(CONTEXT_NOT_STARTED);
    }
    if (contexts[context.handle].sampled == 0) {
        return STATUS(HSA_NOT_LOADED);
    }
    rocprofiler_counter_record_t records[COUNTERS * INSTANCES];
    size_t room = *count;
    *count = read_counters(contexts[context.handle].sampled, contexts[context.handle].sampled_agent.handle, records);
    if (*count > room) {
        return STATUS(OUT_OF_RESOURCES);
    }
    memcpy(output, records, *count * sizeof *records);
    return OK;
}

/* The runtimes. */

static void report(rocprofiler_callback_tracing_kind_t kind, int operation, int phase, uint64_t id, void *payload) {
    for (uint64_t i = 1; i <= last_context; i++) {
        if (contexts[i].started && contexts[i].tracing[kind]) {
            rocprofiler_callback_tracing_record_t record = {
                .correlation_id.internal = id, .kind = kind, .operation = operation, .phase = phase, .payload = payload};
            contexts[i].tracing[kind](record, &(rocprofiler_user_data_t){0}, NULL);
        }
    }
}

static rocprofiler_status_t set_sampled(rocprofiler_context_id_t context, rocprofiler_counter_config_id_t config) {
    contexts[context.handle].sampled = config.handle;
    return OK;
}

static void start_runtime(void) {
    for (uint64_t i = 1; i <= last_context; i++) {
        if (contexts[i].started && contexts[i].choose_sampled) {
            contexts[i].choose_sampled((rocprofiler_context_id_t){i}, contexts[i].sampled_agent, set_sampled,
                                       contexts[i].sampled_data);
        }
    }
    /* The payload of a code object has no name where that of a symbol does. */
    uint64_t code_object[12] = {sizeof code_object, 1, GPU_0, 1};
    report(KIND(CODE_OBJECT), ROCPROFILER_CODE_OBJECT_LOAD, ENTER, 0, code_object);
    char name[] = "_Z5saxpyifPKfPf.kd";
    rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t symbol = {
        .size = sizeof symbol, .kernel_id = KERNEL, .kernel_name = name};
    report(KIND(CODE_OBJECT), ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER, ENTER, 0, &symbol);
    explicit_bzero(name, sizeof name);
}

static uint64_t enter_hip(int operation, rocprofiler_callback_tracing_hip_api_data_t *call) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_runtime);
    uint64_t id = ++last_id;
    call->size = sizeof *call;
    report(KIND(HIP_RUNTIME_API), operation, ENTER, id, call);
    return id;
}

static uint64_t boot_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

static void finish_kernel(uint64_t id, uint64_t agent, uint64_t start, uint64_t end) {
    rocprofiler_callback_tracing_kernel_dispatch_data_t data = {
        .size = sizeof data,
        .dispatch_info = {.agent_id = {agent}, .queue_id = {5}, .kernel_id = KERNEL,
                          .workgroup_size = {64, 4, 2}, .grid_size = {3000000000u, 12, 6}}};
    static int too_small = -1;
    too_small = too_small < 0 ? has_fault("size") : too_small;
    data.size = too_small ? 24 : data.size;
    report(KIND(KERNEL_DISPATCH), ROCPROFILER_KERNEL_DISPATCH_ENQUEUE, ENTER, id, &data);
    data.start_timestamp = start;
    data.end_timestamp = end;
    report(KIND(KERNEL_DISPATCH), ROCPROFILER_KERNEL_DISPATCH_COMPLETE, ROCPROFILER_CALLBACK_PHASE_NONE, id, &data);

    for (uint64_t i = 1; i <= last_context; i++) {
        if (contexts[i].started && contexts[i].choose_counters) {
            rocprofiler_dispatch_counting_service_data_t dispatch = {sizeof dispatch, {id}, start, end, data.dispatch_info};
            rocprofiler_counter_config_id_t config = {0};
            rocprofiler_user_data_t user = {0};
            contexts[i].choose_counters(dispatch, &config, &user, NULL);
            rocprofiler_counter_record_t records[COUNTERS * INSTANCES];
            if (config.handle != 0) {
                contexts[i].take_counters(dispatch, records, read_counters(config.handle, agent, records), user, NULL);
            }
        }
    }
}

/* A "GPU" works for exactly 20 ms, and reports from a thread that the JVM has never seen. No agent means a copy. */
struct work { uint64_t id, agent; };

static void *run_work(void *argument) {
    struct work *work = argument;
    usleep(5000);
    uint64_t start = boot_time(), end = start + 20000000;
    usleep(21000);
    if (work->agent != 0) {
        finish_kernel(work->id, work->agent, start, end);
    } else {
        rocprofiler_callback_tracing_memory_copy_data_t copy = {
            .size = sizeof copy, .dst_agent_id = {GPU_1}, .src_agent_id = {CPU}, .bytes = 5000000000};
        report(KIND(MEMORY_COPY), ROCPROFILER_MEMORY_COPY_HOST_TO_DEVICE, ENTER, work->id, &copy);
        copy.start_timestamp = start;
        copy.end_timestamp = end;
        report(KIND(MEMORY_COPY), ROCPROFILER_MEMORY_COPY_HOST_TO_DEVICE, EXIT, work->id, &copy);
    }
    return NULL;
}

static void call_and_wait(int operation, rocprofiler_callback_tracing_hip_api_data_t call, uint64_t agent) {
    struct work work = {enter_hip(operation, &call), agent};
    pthread_t gpu;
    pthread_create(&gpu, NULL, run_work, &work);
    pthread_join(gpu, NULL);
    report(KIND(HIP_RUNTIME_API), operation, EXIT, work.id, &call);
}

/* What a program would do. */

void allocate(void) {
    rocprofiler_callback_tracing_hip_api_data_t call = {.args.hipMalloc.size = 12345};
    report(KIND(HIP_RUNTIME_API), HIP(hipMalloc), EXIT, enter_hip(HIP(hipMalloc), &call), &call);
}

void copy(void) {
    call_and_wait(HIP(hipMemcpy),
                  (rocprofiler_callback_tracing_hip_api_data_t){.args.hipMemcpy = {.sizeBytes = 5000000000, .kind = 1}}, 0);
}

void launch(void) {
    call_and_wait(HIP(hipLaunchKernel),
                  (rocprofiler_callback_tracing_hip_api_data_t){
                      .args.hipLaunchKernel = {.numBlocks = {64, 2, 1}, .dimBlocks = {256, 1, 1}, .sharedMemBytes = 128}},
                  GPU_1);
}

void all_reduce(void) {
    rocprofiler_callback_tracing_rccl_api_data_t call = {.size = sizeof call};
    uint64_t id = ++last_id;
    report(KIND(RCCL_API), ROCPROFILER_RCCL_API_ID_ncclAllReduce, ENTER, id, &call);
    call_and_wait(HIP(hipModuleLaunchKernel),
                  (rocprofiler_callback_tracing_hip_api_data_t){.args.hipModuleLaunchKernel = {NULL, 4, 3, 2, 64, 1, 1, 256}},
                  GPU_0);
    report(KIND(RCCL_API), ROCPROFILER_RCCL_API_ID_ncclAllReduce, EXIT, id, &call);
}

/* As fast as the tool's callbacks return. */
void launch_many(int count) {
    for (int i = 0; i < count; i++) {
        rocprofiler_callback_tracing_hip_api_data_t call = {0};
        uint64_t id = enter_hip(HIP(hipLaunchKernel), &call), start = boot_time();
        report(KIND(HIP_RUNTIME_API), HIP(hipLaunchKernel), EXIT, id, &call);
        finish_kernel(id, GPU_0, start, boot_time());
    }
}

void Java_dev_rocprofsys_benchmarks_programs_ManyKernels_launch(void *env, void *type, int count) { launch_many(count); }

static uint64_t call_roctx(int operation, rocprofiler_callback_tracing_marker_api_data_t call) {
    uint64_t id = ++last_id;
    call.size = sizeof call;
    report(KIND(MARKER_CORE_API), operation, ENTER, id, &call);
    call.retval.roctx_range_id_t_retval = id;
    report(KIND(MARKER_CORE_API), operation, EXIT, id, &call);
    return id;
}

#define ROCTX(function, argument) \
    call_roctx(MARKER(function), (rocprofiler_callback_tracing_marker_api_data_t){.args.function = {argument}})

void mark(const char *message) { ROCTX(roctxMarkA, message); }
void push(const char *message) { ROCTX(roctxRangePushA, message); }
uint64_t start(const char *message) { return ROCTX(roctxRangeStartA, message); }
void stop(uint64_t range) { ROCTX(roctxRangeStop, range); }

/* A pop has no arguments, and leaves anything in their place. */
void pop(void) {
    call_roctx(MARKER(roctxRangePop), (rocprofiler_callback_tracing_marker_api_data_t){.args.roctxRangeStop = {1}});
}
