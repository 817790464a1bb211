/* The acceleration of each of N bodies, whose positions are the columns of a 3 by N matrix. Each
 * block takes the bodies in tiles, which its threads share. */
struct Physics {
  double strength, softening;
};

__global__ void gravity(double3 *pull, const double3 *at, int n, Physics physics) {
  extern __shared__ double3 tile[];
  int mine = blockIdx.x * blockDim.x + threadIdx.x;
  double3 here = at[min(mine, n - 1)], sum = {0, 0, 0};
  for (int first = 0; first < n; first += blockDim.x) {
    if (first + threadIdx.x < n)
      tile[threadIdx.x] = at[first + threadIdx.x];
    __syncthreads();
    for (int k = 0; k < blockDim.x && first + k < n; k++) {
      double x = tile[k].x - here.x, y = tile[k].y - here.y, z = tile[k].z - here.z;
      double square = x * x + y * y + z * z + physics.softening;
      double weight = physics.strength / (square * sqrt(square));
      sum = {sum.x + weight * x, sum.y + weight * y, sum.z + weight * z};
    }
    __syncthreads();
  }
  if (mine < n)
    pull[mine] = sum;
}
