// A HIP runtime whose "GPU" is a thread. AMD's own headers make its calls to the tracer and lay out its records.
// The environment variable FAULT makes it misbehave.
#include <hip/hip_runtime_api.h>
#include <time.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <string>
#include <thread>

#include "platform/prof_protocol.h"

namespace activity_prof {
std::atomic<int (*)(activity_domain_t, uint32_t, void*)> report_activity;
thread_local activity_correlation_id_t correlation_id;
}  // namespace activity_prof

#define USE_PROF_API 1
#include "hip_prof_api.h"

namespace {

enum Operation { DISPATCH, COPY };
constexpr uint32_t NDRANGE_KERNEL = 0x11F0;
constexpr uint32_t WRITE_BUFFER = 0x11F4;

bool has_fault(const std::string& name) {
    const char* fault = getenv("FAULT");
    return fault != nullptr && name == fault;
}

uint64_t hsa_time() {
    timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

// Works for exactly 20 ms, twice at once if asked, and reports from a thread that the JVM has never seen.
void run(activity_record_t record, int copies) {
    auto report = activity_prof::report_activity.load();
    if (report == nullptr || report(ACTIVITY_DOMAIN_HIP_OPS, record.op, nullptr) != 0) {
        return;
    }
    record.domain = ACTIVITY_DOMAIN_HIP_OPS;
    record.correlation_id = activity_prof::correlation_id;
    record.device_id = 2;
    record.queue_id = 5;
    std::thread([&] {
        usleep(5000);
        record.begin_ns = has_fault("times") ? 0 : hsa_time();
        record.end_ns = record.begin_ns + 20000000;
        usleep(21000);
        for (int i = 0; i < copies; i++) {
            report(ACTIVITY_DOMAIN_HIP_OPS, record.op, &record);
        }
    }).join();
}

void run_kernel(const char* name, int copies) {
    activity_record_t record{};
    record.op = DISPATCH;
    record.kind = NDRANGE_KERNEL;
    record.kernel_name = name;
    run(record, copies);
}

}  // namespace

extern "C" {

#ifndef WITHOUT_HOOK
void hipRegisterTracerCallback(int (*function)(activity_domain_t, uint32_t, void*)) {
    activity_prof::report_activity = function;
}
#endif

const char* hipApiName(uint32_t id) { return hip_api_name(id); }

const char* hipGetCmdName(uint32_t kind) { return kind == WRITE_BUFFER ? "CopyHostToDevice" : "Unknown"; }

hipError_t hipRuntimeGetVersion(int* version) {
    while (has_fault("hang")) {
        pause();
    }
    *version = has_fault("version") ? 90100000 : HIP_VERSION;
    return has_fault("status") ? hipErrorNotInitialized : hipSuccess;
}

hipError_t hipLaunchKernel(const void* hostFunction, dim3 gridDim, dim3 blockDim, void** args,
                           size_t sharedMemBytes, hipStream_t stream) {
    HIP_CB_SPAWNER_OBJECT(hipLaunchKernel);
    run_kernel("_Z5saxpyifPKfPf", 1);
    return hipSuccess;
}

hipError_t hipGraphLaunch(hipGraphExec_t graphExec, hipStream_t stream) {
    HIP_CB_SPAWNER_OBJECT(hipGraphLaunch);
    run_kernel("f", 2);
    return hipSuccess;
}

hipError_t hipMemcpy(void* dst, const void* src, size_t sizeBytes, hipMemcpyKind kind) {
    HIP_CB_SPAWNER_OBJECT(hipMemcpy);
    activity_record_t record{};
    record.op = COPY;
    record.kind = WRITE_BUFFER;
    record.bytes = sizeBytes;
    run(record, 1);
    return hipSuccess;
}

// What a program would do.
void copy_and_launch() {
    (void)hipMemcpy(nullptr, nullptr, 5000000000, hipMemcpyHostToDevice);
    (void)hipLaunchKernel(nullptr, dim3(64, 2), dim3(256), nullptr, 128, nullptr);
    (void)hipGraphLaunch(nullptr, nullptr);
}
}
