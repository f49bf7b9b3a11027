/*
 * Stands in for NVML, which answers only on a real card. NVIDIA's header gives it the real signatures, constants and
 * structs. Card 0 is out of bounds for this process, and card 2 has no power sensor.
 */
#include <nvml.h>
#include <stdio.h>

static int cards[3];

nvmlReturn_t nvmlInit_v2(void) {
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlSystemGetNVMLVersion(char *version, unsigned int length) {
    snprintf(version, length, "13.0.1");
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetCount_v2(unsigned int *count) {
    *count = 3;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned int index, nvmlDevice_t *device) {
    *(int **)device = &cards[index];
    return index == 0 ? NVML_ERROR_NO_PERMISSION : NVML_SUCCESS;
}

static int number(nvmlDevice_t device) {
    return *(int **)&device - cards;
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned int length) {
    snprintf(name, length, "Card %d", number(device));
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t *utilization) {
    *utilization = (nvmlUtilization_t){.gpu = 80 + number(device), .memory = 30};
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
    *memory = (nvmlMemory_t){.total = 80000000000, .free = 74000000000, .used = 6000000000};
    return NVML_SUCCESS;
}

/* Card 2 is too old for this and the next. */
nvmlReturn_t nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t device, nvmlMemory_v2_t *memory) {
    if (memory->version != nvmlMemory_v2) {
        return NVML_ERROR_ARGUMENT_VERSION_MISMATCH;
    }
    *memory = (nvmlMemory_v2_t){.total = 80000000000, .reserved = 500000000, .free = 74000000000, .used = 5500000000};
    return number(device) == 2 ? NVML_ERROR_NOT_SUPPORTED : NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetFieldValues(nvmlDevice_t device, int count, nvmlFieldValue_t *values) {
    int known = count == 1 && values->fieldId == NVML_FI_DEV_POWER_INSTANT && values->scopeId == 0;
    values->nvmlReturn = known && number(device) != 2 ? NVML_SUCCESS : NVML_ERROR_NOT_SUPPORTED;
    values->value.uiVal = 310500;
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensor, unsigned int *degrees) {
    *degrees = 66;
    return sensor == NVML_TEMPERATURE_GPU ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}

nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned int *milliwatts) {
    *milliwatts = 250500;
    return number(device) == 2 ? NVML_ERROR_NOT_SUPPORTED : NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned int *megahertz) {
    *megahertz = type == NVML_CLOCK_GRAPHICS ? 1980 : type == NVML_CLOCK_MEM ? 2619 : 0;
    return NVML_SUCCESS;
}
