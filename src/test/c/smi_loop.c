/*
 * The floor of the benchmark "counters": makes the agent's calls for the default metrics of 8 GPUs, 20 times a second,
 * and prints the share of a core that this takes. The argument is "rocm-smi", "amd-smi" or "sysfs".
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { GPUS = 8, HERTZ = 20, WARM_UP_SECONDS = 1, SECONDS = 4, JUNCTION = 1 };

typedef int (*function)();

static void *library;
static long out[8192];
static void *handles[GPUS];

static function find(const char *name) { return (function)dlsym(library, name); }

static void check(int status) {
    if (status != 0) {
        fprintf(stderr, "a call returned %d\n", status);
        exit(1);
    }
}

#define CALL(name, ...) do { static function f; f = f ? f : find(name); check(f(__VA_ARGS__)); } while (0)

static void sample_rocm_smi(int gpu) {
    CALL("rsmi_dev_busy_percent_get", gpu, out);
    CALL("rsmi_dev_memory_busy_percent_get", gpu, out);
    CALL("rsmi_dev_temp_metric_get", gpu, JUNCTION, 0, out);
    CALL("rsmi_dev_power_ave_get", gpu, 0, out);
    CALL("rsmi_dev_memory_usage_get", gpu, 0, out);
}

static void sample_amd_smi(int gpu) {
    CALL("amdsmi_get_gpu_metrics_info", handles[gpu], out);
    CALL("amdsmi_get_temp_metric", handles[gpu], JUNCTION, 0, out);
    CALL("amdsmi_get_gpu_memory_usage", handles[gpu], 0, out);
}

static void sample_sysfs(int gpu) {
    static const char *const names[] = {"gpu_busy_percent", "mem_busy_percent", "mem_info_vram_used",
                                        "hwmon/hwmon%d/temp2_input", "hwmon/hwmon%d/power1_average"};
    static char paths[GPUS][5][256];
    for (int i = 0; i < 5; i++) {
        char *path = paths[gpu][i];
        if (*path == 0) {
            int length = snprintf(path, 200, "%s/devices/0000:%02x:00.0/", getenv("FAKE_AMD_GPU"), 3 + gpu);
            sprintf(path + length, names[i], gpu);
        }
        int file = open(path, O_RDONLY);
        check(read(file, out, 4096) <= 0);
        close(file);
    }
}

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    void (*sample)(int) = sample_sysfs;
    if (strcmp(argv[1], "rocm-smi") == 0) {
        library = dlopen("librocm_smi64.so.1", RTLD_NOW);
        CALL("rsmi_init", 0L);
        sample = sample_rocm_smi;
    } else if (strcmp(argv[1], "amd-smi") == 0) {
        library = dlopen("libamd_smi.so.0", RTLD_NOW);
        CALL("amdsmi_init", 2L);
        void *sockets[GPUS];
        CALL("amdsmi_get_socket_handles", &(uint32_t){GPUS}, sockets);
        for (int gpu = 0; gpu < GPUS; gpu++) {
            CALL("amdsmi_get_processor_handles", sockets[gpu], &(uint32_t){1}, &handles[gpu]);
        }
        sample = sample_amd_smi;
    }
    double cpu = 0;
    for (int tick = -WARM_UP_SECONDS * HERTZ; tick < SECONDS * HERTZ; tick++) {
        cpu = tick == 0 ? seconds(CLOCK_THREAD_CPUTIME_ID) : cpu;
        for (int gpu = 0; gpu < GPUS; gpu++) {
            sample(gpu);
        }
        usleep(1000000 / HERTZ);
    }
    printf("percent=%f\n", 100 * (seconds(CLOCK_THREAD_CPUTIME_ID) - cpu) / SECONDS);
}
