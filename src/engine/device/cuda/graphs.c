/* A batch of commands that recurs is sent as one CUDA graph. Our own kernels' arguments are
 * patched. A library's cannot be, so its calls belong to what tells one batch from another. */
#include "device/cuda/cuda.h"
#include "device/cuda/fork.h"
#include "device/cuda/launch_descriptors.h"

enum {
  MOST_GRAPHS = 256,
  MOST_NODES = 1 << 15,
  CANDIDATES = 1024,
  SIGHTINGS_OF_RECORDED = 2,
  SIGHTINGS_OF_OTHERS = 4,
  LAUNCHES_THAT_PAY = 4, /* For making a graph. */
  MOST_CAUTION = 64,
};

static struct {
#define GA_FUNCTION GA_AS_POINTER
#include "device/cuda/graphs.def"
#undef GA_FUNCTION
} driver;

static const char *const names[] = {
#define GA_FUNCTION GA_AS_NAME
#include "device/cuda/graphs.def"
#undef GA_FUNCTION
    NULL};

static ga_library library = {.title = "CUDA graphs",
                             .remedy = "update NVIDIA's driver",
                             .files = {"libcuda.so.1"},
                             .names = names,
                             .table = &driver};

#define CALL(name, ...) ga_driver_status(driver.name(__VA_ARGS__), #name)

/* A launch as the graph has it now. A library's call has no handle. */
typedef struct {
  void *handle;
  ga_grid grid;
  ga_text parameters;
} node;

typedef struct {
  ga_text signature;
  uint64_t last_use, launches;
  int count;
  bool has_transforms;
  void *graph, *executable;
  node *nodes;
} batch;

struct ga_graphs {
  bool is_unavailable, refuses_libraries;
  int count, nodes;
  int caution; /* Further sightings, which are asked for while graphs are dropped before they pay.
                */
  uint64_t uses;
  ga_text signature;
  uint64_t keys[MOST_GRAPHS];
  batch batches[MOST_GRAPHS];
  struct candidate {
    uint64_t key;
    int sightings;
  } candidates[CANDIDATES];
};

static void forget(ga_device *device, int number) {
  struct ga_graphs *graphs = ga_cuda_of(device)->graphs;
  batch *known = &graphs->batches[number];
  if (known->executable && !ga_cuda_is_inherited())
    ga_cuda_note(device, driver.cuGraphExecDestroy(known->executable));
  if (known->graph && !ga_cuda_is_inherited())
    ga_cuda_note(device, driver.cuGraphDestroy(known->graph));
  for (int k = 0; k < known->count; k++)
    ga_text_free(&known->nodes[k].parameters);
  free(known->nodes);
  ga_text_free(&known->signature);
  graphs->nodes -= known->count;
  *known = graphs->batches[--graphs->count];
  graphs->keys[number] = graphs->keys[graphs->count];
}

void ga_cuda_forget_graphs_with_transforms(ga_device *device) {
  const struct ga_graphs *graphs = ga_cuda_of(device)->graphs;
  for (int k = graphs ? graphs->count - 1 : -1; k >= 0; k--)
    if (graphs->batches[k].has_transforms)
      forget(device, k);
}

void ga_cuda_close_graphs(ga_device *device) {
  struct ga_graphs *graphs = ga_cuda_of(device)->graphs;
  if (!graphs)
    return;
  while (graphs->count > 0)
    forget(device, 0);
  ga_text_free(&graphs->signature);
  free(graphs);
  ga_cuda_of(device)->graphs = NULL;
}

/* ---- Telling batches apart ---- */

#define APPEND_WORDS(text, ...)                                                                    \
  ga_text_append(text, (const int64_t[]){__VA_ARGS__}, sizeof((const int64_t[]){__VA_ARGS__}))

static void sign_matrix(ga_text *signature, const ga_matrix *matrix) {
  APPEND_WORDS(signature, (intptr_t)matrix->data, matrix->leading, matrix->page_stride,
               matrix->orientation);
}

/* Writes down all of a command that cannot be patched. */
static void sign(ga_text *signature, const ga_command *work) {
  const ga_product *product = &work->product;
  const ga_transform *transform = &work->transform;
  APPEND_WORDS(signature,
               work->kind == GA_LAUNCH ? (intptr_t)work->launch.kernel.entry : work->kind);
  if (work->kind == GA_MULTIPLY) {
    APPEND_WORDS(signature, product->type, product->rows, product->columns, product->depth,
                 product->pages, (intptr_t)product->result);
    sign_matrix(signature, &product->left);
    sign_matrix(signature, &product->right);
  } else if (work->kind == GA_MULTIPLY_MIXED) {
    const ga_compressed *left = &work->mixed.left;
    APPEND_WORDS(signature, left->type, left->rows, left->columns, left->count,
                 (intptr_t)left->starts, (intptr_t)left->places, (intptr_t)left->values,
                 work->mixed.columns, work->mixed.is_row_major, (intptr_t)work->mixed.right,
                 (intptr_t)work->mixed.result);
  } else if (work->kind == GA_TRANSFORM) {
    APPEND_WORDS(signature, transform->type, transform->rank, transform->count,
                 transform->interleaved, work->inverse, (intptr_t)work->from, (intptr_t)work->to);
    ga_text_append(signature, transform->lengths, (size_t)transform->rank * sizeof(int64_t));
  }
}

static uint64_t sign_all(ga_text *signature, int count, const ga_command *commands) {
  uint64_t key = 0;
  signature->length = 0;
  for (int k = 0; k < count; k++)
    sign(signature, &commands[k]);
  GA_EACH_ITEM (const uint64_t, word, *signature)
    key = ga_mix(key, *word);
  return key;
}

static batch *find_batch(struct ga_graphs *graphs, uint64_t key) {
  const ga_text *wanted = &graphs->signature;
  for (int k = 0; k < graphs->count; k++)
    if (graphs->keys[k] == key && graphs->batches[k].signature.length == wanted->length &&
        memcmp(graphs->batches[k].signature.data, wanted->data, wanted->length) == 0)
      return &graphs->batches[k];
  return NULL;
}

static bool has_come_often(struct ga_graphs *graphs, uint64_t key, bool is_recorded) {
  struct candidate *seen = &graphs->candidates[key % CANDIDATES];
  *seen = (struct candidate){key, seen->key == key ? seen->sightings + 1 : 1};
  if (seen->sightings <
      (is_recorded ? SIGHTINGS_OF_RECORDED : SIGHTINGS_OF_OTHERS) + graphs->caution)
    return false;
  seen->sightings = 0;
  return true;
}

/* ---- Making a graph ---- */

typedef struct {
  void *start;
  uint64_t bytes;
} span;

/* False for a library's call. ROOM may become the parameters. */
static bool as_launch(const ga_device *device, const ga_command *work, span *room,
                      ga_launch *launch) {
  enum { THREADS = 256, BYTES_FOR_A_THREAD = 16 };
  if (work->kind == GA_LAUNCH) {
    *launch = work->launch;
  } else if (work->kind == GA_ZERO) {
    *room = (span){work->to, work->bytes};
    ga_grid grid = {(int64_t)work->bytes / THREADS / BYTES_FOR_A_THREAD + 1, .threads = THREADS};
    *launch = (ga_launch){ga_cuda_of(device)->clear, grid, room, sizeof *room};
  }
  return work->kind == GA_LAUNCH || work->kind == GA_ZERO;
}

static ga_status remember(node *own, const ga_launch *launch) {
  own->grid = launch->grid;
  own->parameters.length = 0;
  ga_text_append(&own->parameters, launch->parameters, launch->parameter_bytes);
  return ga_text_status(&own->parameters);
}

static ga_status capture_command(ga_device *device, const ga_command *work, node *own) {
  span room;
  ga_launch launch;
  if (!as_launch(device, work, &room, &launch))
    return ga_backend_run(device, work);
  GA_TRY(ga_cuda_launch(device, launch.kernel, launch.grid, &launch.parameters));
  void *const *latest = NULL;
  size_t count = 0;
  GA_TRY(CALL(cuStreamGetCaptureInfo_v2, ga_cuda_of(device)->stream, &(int){0}, NULL, NULL, &latest,
              &count));
  if (count != 1)
    return GA_UNSUPPORTED;
  own->handle = latest[0];
  return remember(own, &launch);
}

static ga_status capture(ga_device *device, batch *fresh, const ga_command *commands) {
  ga_cuda *cuda = ga_cuda_of(device);
  GA_TRY(CALL(cuStreamBeginCapture_v2, cuda->stream, CU_STREAM_CAPTURE_MODE_RELAXED));
  ga_status status = GA_OK;
  cuda->is_capturing = true;
  for (int k = 0; k < fresh->count && status == GA_OK; k++) {
    fresh->has_transforms |= commands[k].kind == GA_TRANSFORM;
    status = capture_command(device, &commands[k], &fresh->nodes[k]);
  }
  cuda->is_capturing = false;
  GA_TRY(CALL(cuStreamEndCapture, cuda->stream, &fresh->graph));
  GA_TRY(status);
  return CALL(cuGraphInstantiateWithFlags, &fresh->executable, fresh->graph, 0);
}

static void drop_stalest(ga_device *device) {
  struct ga_graphs *graphs = ga_cuda_of(device)->graphs;
  int stalest = 0;
  for (int k = 1; k < graphs->count; k++)
    stalest = graphs->batches[k].last_use < graphs->batches[stalest].last_use ? k : stalest;
  bool has_paid = graphs->batches[stalest].launches >= LAUNCHES_THAT_PAY;
  graphs->caution = (int)ga_clamp(graphs->caution + (has_paid ? -1 : 1), 0, MOST_CAUTION);
  forget(device, stalest);
}

/* NULL after a failure. Whatever is wrong beyond graphs, the single commands will report. */
static batch *add_batch(ga_device *device, uint64_t key, int count, const ga_command *commands) {
  struct ga_graphs *graphs = ga_cuda_of(device)->graphs;
  bool has_libraries = false;
  for (int k = 0; k < count; k++) {
    has_libraries |= commands[k].kind >= GA_MULTIPLY;
    if (commands[k].kind == GA_TRANSFORM && !ga_cuda_can_capture(device, &commands[k].transform))
      return NULL;
  }
  node *nodes = has_libraries && graphs->refuses_libraries ? NULL : calloc(count, sizeof *nodes);
  if (!nodes)
    return NULL;
  while (graphs->count == MOST_GRAPHS || (graphs->count > 0 && graphs->nodes + count > MOST_NODES))
    drop_stalest(device);
  batch *fresh = &graphs->batches[graphs->count];
  *fresh = (batch){graphs->signature, .count = count, .nodes = nodes};
  graphs->signature = (ga_text){0};
  graphs->keys[graphs->count++] = key;
  graphs->nodes += count;
  if (capture(device, fresh, commands) == GA_OK)
    return fresh;
  forget(device, graphs->count - 1);
  *(has_libraries ? &graphs->refuses_libraries : &graphs->is_unavailable) = true;
  return NULL;
}

/* ---- Launching it ---- */

static bool is_current(const node *known, const ga_launch *launch) {
  return known->grid.blocks == launch->grid.blocks && known->grid.threads == launch->grid.threads &&
         known->grid.shared_bytes == launch->grid.shared_bytes &&
         known->parameters.length == launch->parameter_bytes &&
         memcmp(known->parameters.data, launch->parameters, launch->parameter_bytes) == 0;
}

static ga_status patch(const ga_device *device, batch *known, const ga_command *commands) {
  for (int k = 0; k < known->count; k++) {
    span room;
    ga_launch launch;
    node *own = &known->nodes[k];
    if (!as_launch(device, &commands[k], &room, &launch) || is_current(own, &launch))
      continue;
    ga_kernel_node wanted = {launch.kernel.entry,
                             {(unsigned)launch.grid.blocks, 1, 1},
                             {(unsigned)launch.grid.threads, 1, 1},
                             (unsigned)launch.grid.shared_bytes,
                             .parameters = &launch.parameters};
    GA_TRY(CALL(cuGraphExecKernelNodeSetParams_v2, known->executable, own->handle, &wanted));
    GA_TRY(remember(own, &launch));
  }
  return GA_OK;
}

ga_status ga_cuda_send_together(ga_device *device, int count, const ga_command *commands,
                                bool is_recorded) {
  ga_cuda *cuda = ga_cuda_of(device);
  if (!cuda->graphs) {
    GA_TRY(ga_host_allocate(1, sizeof *cuda->graphs, &cuda->graphs));
    cuda->graphs->is_unavailable = !cuda->clear.entry || ga_library_open(&library) != GA_OK;
  }
  struct ga_graphs *graphs = cuda->graphs;
  if (graphs->is_unavailable)
    return GA_UNSUPPORTED;
  uint64_t key = sign_all(&graphs->signature, count, commands);
  graphs->is_unavailable = graphs->signature.failed;
  batch *known = graphs->is_unavailable ? NULL : find_batch(graphs, key);
  if (!known && !graphs->is_unavailable && has_come_often(graphs, key, is_recorded))
    known = add_batch(device, key, count, commands);
  if (!known)
    return GA_UNSUPPORTED;
  graphs->is_unavailable = patch(device, known, commands) != GA_OK;
  if (graphs->is_unavailable)
    return GA_UNSUPPORTED;
  known->last_use = ++graphs->uses;
  known->launches++;
  GA_TRY(ga_cuda_pace(device));
  return CALL(cuGraphLaunch, known->executable, cuda->stream);
}
