/* The small kernels that the device itself needs, which are compiled while it opens. */

/* Hands a few bytes to the host, which watches SLOTS, sooner than a copy and a wait would. Each
 * slot gets four of them beside the ticket, in one write. */
extern "C" __global__ void ga_courier(volatile unsigned long long *slots, unsigned char *from,
                                      unsigned bytes, unsigned ticket, int clears) {
  await_earlier_kernel();
  unsigned word = 0;
  for (unsigned k = 4 * threadIdx.x; k < min(4 * threadIdx.x + 4, bytes); k++) {
    word |= (unsigned)from[k] << k % 4 * 8;
    if (clears)
      from[k] = 0;
  }
  slots[threadIdx.x] = (unsigned long long)ticket << 32 | word;
}

struct Span {
  unsigned char *start;
  unsigned long long bytes;
};

/* Fills with zeros inside a graph, where a kernel follows a kernel sooner than the driver's fill
 * does. Each thread has 16 bytes. */
extern "C" __global__ void ga_clear(const Span span) {
  await_earlier_kernel();
  const unsigned long long first = 16 * ((unsigned long long)blockIdx.x * blockDim.x + threadIdx.x);
  if (first + 16 <= span.bytes && (unsigned long long)span.start % 16 == 0)
    *(uint4 *)(span.start + first) = uint4{0, 0, 0, 0};
  else
    for (unsigned long long k = first; k < min(first + 16, span.bytes); k++)
      span.start[k] = 0;
}
