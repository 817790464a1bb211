#include "ops/core/compact.h"

#include "ops/core/transfer.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"
#include "schedule/job.h"

/* Room for every element saves a pass over the mask, unless that much memory is dear. */
static ga_status choose_room(const ga_array *values, ga_array *mask, int64_t *room) {
  *room = values->numel;
  if ((uint64_t)ga_bytes_of(values) <= values->device->info.total_bytes / 16)
    return GA_OK;
  GA_LOCAL ga_array *count = NULL;
  long double number = 0;
  GA_TRY(ga_nnz(mask, &count));
  GA_TRY(ga_read_number(count, &number));
  *room = ga_max((int64_t)number, 1);
  return GA_OK;
}

static ga_status try_compact(ga_array *values, ga_array *mask, int64_t room, const ga_array *count,
                             ga_array **result) {
  ga_job job;
  GA_TRY(ga_job_begin(&job, GA_COMPACT, mask->numel, 2, (ga_array *[]){values, mask}));
  GA_LOCAL ga_array *packed = NULL;
  ga_shape shape = ga_matrix_shape(room, 1);
  GA_TRY(ga_node_allocate(job.device, values->type, &shape, &packed));
  ga_program *program = &job.program;
  program->structure.value_type = program->structure.result_type = values->type;
  program->work.element_bytes = (int)ga_type_size(values->type);
  program->work.state_bytes = sizeof(int64_t);
  program->arguments.geometry.result = ga_node_data(packed);
  program->arguments.geometry.positions = ga_node_data(count);
  ga_program_report(program, GA_DO_YIELD, ga_job_value(&job, values, values->type));
  ga_program_report(program, GA_DO_KEEP, ga_job_value(&job, mask, GA_BOOL));
  GA_TRY(ga_job_run(&job));
  *result = ga_take(&packed);
  return GA_OK;
}

ga_status ga_compact(ga_array *values, ga_array *mask, ga_array **result) {
  ga_shape shape = ga_matrix_shape(ga_min(mask->numel, 1), 1);
  if (mask->numel == 0)
    return ga_node_allocate(values->device, values->type, &shape, result);
  int64_t room = 0;
  long double kept = 0;
  GA_LOCAL ga_array *count = NULL;
  GA_LOCAL ga_array *packed = NULL;
  GA_LOCAL ga_array *front = NULL;
  GA_TRY(choose_room(values, mask, &room));
  GA_TRY(ga_node_allocate(values->device, GA_INT64, &shape, &count));
  GA_TRY_AGAIN(try_compact(values, mask, room, count, &packed));
  GA_TRY(ga_read_number(count, &kept));

  ga_view view;
  ga_view_copy(&view, &packed->view);
  ga_view_slice(&view, 0, 0, 1, (int64_t)kept);
  GA_TRY(ga_node_view(packed, &view, &front));
  ga_node_inherit(front, values);
  enum { NEGLIGIBLE_BYTES = 1 << 16 };
  if (front->numel > 0 && front->numel < room / 4 && ga_bytes_of(packed) > NEGLIGIBLE_BYTES)
    GA_TRY(ga_detach(front));
  *result = ga_take(&front);
  return GA_OK;
}

ga_status ga_positions_of(ga_array *mask, ga_array **result) {
  GA_LOCAL ga_array *whole = NULL;
  GA_LOCAL ga_array *positions = NULL;
  GA_TRY(ga_iota(mask->device, ga_shape_of(mask), 1, &whole));
  GA_TRY(ga_convert(whole, GA_DOUBLE, &positions));
  GA_TRY(ga_compact(positions, mask, result));
  (*result)->repetition = GA_DISTINCT;
  return GA_OK;
}
