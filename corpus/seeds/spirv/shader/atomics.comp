// spvhound-settings: env=vulkan1.0
#version 450
layout(binding = 0) buffer Counts { int least; uint bins[]; } counts;
shared uint total;
void main() {
    atomicMin(counts.least, counts.bins.length());
    memoryBarrierShared();
    barrier();
    atomicCompSwap(counts.bins[gl_LocalInvocationIndex], 0u, atomicExchange(total, 1u));
}
