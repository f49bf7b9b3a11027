/* A ROCm SMI with one GPU and the fault that a macro names. AMD's header holds it to the real signatures. */
#include <rocm_smi/rocm_smi.h>
#include <stdlib.h>
#include <unistd.h>

static void check(uint32_t device) {
    if (device != 0) {
        abort(); /* The real library crashes, too. */
    }
}

#ifndef NO_INIT_SYMBOL
rsmi_status_t rsmi_init(uint64_t flags) {
#ifdef INIT_FAILS
    return RSMI_STATUS_INIT_ERROR;
#endif
#ifdef INIT_HANGS
    for (;;) pause();
#endif
#ifdef UNRESOLVED_SYMBOL
    extern void defined_nowhere(void);
    defined_nowhere();
#endif
    return RSMI_STATUS_SUCCESS;
}
#endif

rsmi_status_t rsmi_version_get(rsmi_version_t *version) {
    *version = (rsmi_version_t){.major = 99};
    return RSMI_STATUS_SUCCESS;
}

rsmi_status_t rsmi_num_monitor_devices(uint32_t *count) {
#ifndef NO_COUNT
    *count = 1;
#endif
    return RSMI_STATUS_SUCCESS;
}

#ifdef KNOWS_ITS_ADDRESS
rsmi_status_t rsmi_dev_pci_id_get(uint32_t device, uint64_t *address) {
    *address = 3 << 8;
    return RSMI_STATUS_SUCCESS;
}
#endif

rsmi_status_t rsmi_dev_busy_percent_get(uint32_t device, uint32_t *percent) {
    check(device);
    *percent = 7;
    return RSMI_STATUS_SUCCESS;
}

rsmi_status_t rsmi_dev_memory_busy_percent_get(uint32_t device, uint32_t *percent) {
    return RSMI_STATUS_NOT_SUPPORTED;
}

rsmi_status_t rsmi_dev_temp_metric_get(uint32_t device, uint32_t sensor, rsmi_temperature_metric_t metric,
                                       int64_t *millidegrees) {
#if defined READ_FAILS || defined KNOWS_ITS_ADDRESS
    return RSMI_STATUS_UNEXPECTED_DATA;
#endif
#ifdef READ_HANGS
    for (;;) pause();
#endif
    return RSMI_STATUS_NOT_SUPPORTED;
}

#ifndef NO_READ_SYMBOL
rsmi_status_t rsmi_dev_power_ave_get(uint32_t device, uint32_t sensor, uint64_t *microwatts) {
    return RSMI_STATUS_NOT_SUPPORTED;
}
#endif

rsmi_status_t rsmi_dev_memory_usage_get(uint32_t device, rsmi_memory_type_t type, uint64_t *bytes) {
    check(device);
    *bytes = 5000000;
    return RSMI_STATUS_SUCCESS;
}
