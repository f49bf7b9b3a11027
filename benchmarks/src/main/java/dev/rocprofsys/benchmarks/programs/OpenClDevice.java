package dev.rocprofsys.benchmarks.programs;

import org.jocl.CL;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** The first device of the first OpenCL platform. */
record OpenClDevice(cl_device_id id, cl_context context) {
    static OpenClDevice open() {
        CL.setExceptionsEnabled(true);
        cl_platform_id[] platforms = new cl_platform_id[1];
        cl_device_id[] devices = new cl_device_id[1];
        CL.clGetPlatformIDs(1, platforms, null);
        CL.clGetDeviceIDs(platforms[0], CL.CL_DEVICE_TYPE_ALL, 1, devices, null);
        return new OpenClDevice(devices[0], CL.clCreateContext(null, 1, devices, null, null, null));
    }

    cl_kernel compile(String name, String body) {
        String[] source = {"kernel void " + name + "() {" + body + "}"};
        cl_program program = CL.clCreateProgramWithSource(context, 1, source, null, null);
        CL.clBuildProgram(program, 0, null, null, null, null);
        return CL.clCreateKernel(program, name, null);
    }
}
