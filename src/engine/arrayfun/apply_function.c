/* Runs a compiled function over arrays, again if the data shows that it was compiled amiss. */
#include "arrayfun/routine.h"
#include "fused/verdict.h"
#include "ops/core/interface.h"
#include "schedule/cut.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"
#include "schedule/in_place.h"

typedef struct {
  const ga_application *application;
  ga_device *device;
  ga_shape shape;
  int result_count, held_count;
  ga_array *results[GA_MOST_ARGUMENTS];
  ga_array *held[GA_MOST_PARAMETERS]; /* For each parameter: the array that it reads, or NULL. */
  ga_generator *generators[GA_DISTRIBUTION_COUNT]; /* Those that the function draws from. */
} run;

static void release_arrays(run *r) {
  while (r->held_count > 0)
    ga_release(r->held[--r->held_count]);
  for (int k = 0; k < r->result_count; k++)
    ga_replace(&r->results[k], NULL);
}

static const ga_entity *entity_of(const run *r, const ga_parameter *parameter) {
  return &r->application->entities[parameter->source];
}

static ga_status upload(const run *r, const ga_entity *entity, ga_array **result) {
  return ga_upload_operand(r->device, entity->type, &entity->shape, entity->data, result);
}

/* Replaces *ARRAY by a copy that nothing else sees. */
static ga_status copy_to_write(const ga_entity *entity, ga_array **array) {
  GA_LOCAL ga_array *copy = NULL;
  ga_shape shape = entity->room > 0 ? ga_matrix_shape(entity->room, 1) : entity->shape;
  GA_TRY(ga_node_allocate((*array)->device, entity->type, &shape, &copy));
  if (entity->room > 0)
    GA_TRY(ga_device_zero(copy->device, ga_node_data(copy), (size_t)ga_bytes_of(copy)));
  /* As a column of stored data, it needs no kernel of its own. */
  ga_shape column = ga_matrix_shape((*array)->numel, 1);
  ga_view front;
  ga_view_dense(&column, &front);
  GA_TRY(ga_make_dense(*array));
  GA_TRY(ga_write(copy, &front, *array));
  ga_replace(array, ga_take(&copy));
  return GA_OK;
}

/* Leaves *RESULT alone if the parameter needs no array. */
static ga_status prepare(run *r, const ga_parameter *parameter, ga_array **result) {
  if (parameter->kind == GA_PARAMETER_SEED && !r->generators[parameter->source])
    r->generators[parameter->source] = r->application->generator_for(parameter->source);
  bool is_captured =
      parameter->kind == GA_PARAMETER_VALUE || parameter->kind == GA_PARAMETER_ADDRESS;
  if (parameter->kind == GA_PARAMETER_INPUT)
    *result = ga_retain(r->application->inputs[parameter->source]);
  else if (is_captured && entity_of(r, parameter)->array)
    *result = ga_retain(entity_of(r, parameter)->array);
  else if (parameter->kind == GA_PARAMETER_ADDRESS)
    GA_TRY(upload(r, entity_of(r, parameter), result));
  else
    return GA_OK;
  GA_TRY(ga_check_devices(2, (ga_array *[]){r->application->inputs[0], *result}));
  if (parameter->kind == GA_PARAMETER_ADDRESS)
    return entity_of(r, parameter)->is_written ? copy_to_write(entity_of(r, parameter), result)
                                               : ga_make_dense(*result);
  GA_TRY(ga_evaluate(*result));
  return (*result)->kind == GA_NODE_PLACES ? ga_make_dense(*result) : GA_OK;
}

static int add_parameter(const run *r, const ga_parameter *parameter, const ga_array *array,
                         ga_program *program) {
  ga_scalar value = {.f64 = {0, 0}};
  switch (parameter->kind) {
  case GA_PARAMETER_INPUT:
  case GA_PARAMETER_VALUE:
    if (array && array->kind == GA_NODE_DATA) {
      ga_view view;
      ga_view_broadcast(&array->view, &r->shape, &view);
      return ga_program_load(program, array->type, ga_node_data(array), &view);
    }
    memcpy(&value, array ? &array->value : entity_of(r, parameter)->data,
           ga_type_size(parameter->type));
    break;
  case GA_PARAMETER_ADDRESS:
    /* A bad subscript reads one element even of an empty array. */
    value.i64 =
        (intptr_t)(array && array->numel > 0 ? ga_node_data(array) : (void *)r->device->flags);
    return ga_program_constant(program, GA_INT64, value, 0);
  case GA_PARAMETER_ROOM: value.f64[0] = (double)entity_of(r, parameter)->room; break;
  case GA_PARAMETER_SEED: value.u64 = r->generators[parameter->source]->seed; break;
  case GA_PARAMETER_COUNTER: value.i64 = r->generators[parameter->source]->counter; break;
  default:
    value =
        ga_scalar_make(parameter->type, ga_measure(parameter, &entity_of(r, parameter)->shape), 0);
    break;
  }
  return ga_program_constant(program, parameter->type, value, 0);
}

/* Two of the device's counters, which are zero between launches. */
static int64_t *verdict_of(const ga_device *device) { return (void *)device->counters; }

static ga_status launch(run *r, const ga_routine *routine) {
  while (r->held_count < routine->parameter_count) {
    int k = r->held_count++;
    r->held[k] = NULL;
    GA_TRY(prepare(r, &routine->parameters[k], &r->held[k]));
  }

  ga_program program;
  int values[GA_MOST_PARAMETERS];
  ga_program_begin(&program, GA_MAP, ga_shape_numel(&r->shape));
  program.arguments.geometry.result = verdict_of(r->device);
  for (int k = 0; k < routine->parameter_count; k++)
    values[k] = add_parameter(r, &routine->parameters[k], r->held[k], &program);
  ga_program_run(&program, routine->inset, routine->cost, routine->parameter_count, values);
  for (int k = 0; k < r->result_count; k++) {
    ga_array *result = NULL;
    GA_TRY(ga_node_allocate(r->device, routine->results[k], &r->shape, &result));
    r->results[k] = result;
    ga_program_store(&program, ga_program_take(&program, result->type, k), ga_node_data(result),
                     &result->view);
  }
  if (program.overflowed)
    return ga_fail(GA_UNSUPPORTED, "the inputs and captured values are too many for one kernel");
  return ga_program_launch(&program, r->device);
}

/* Only a function that cannot stop has nothing to report, and so can wait. */
static bool can_be_node(const run *r, const ga_routine *routine) {
  bool can = !routine->may_stop && !routine->is_random && r->result_count == 1 &&
             routine->parameter_count <= GA_MOST_NODE_OPERANDS;
  for (int k = 0; k < routine->parameter_count && can; k++)
    can = routine->parameters[k].kind == GA_PARAMETER_INPUT ||
          routine->parameters[k].kind == GA_PARAMETER_VALUE;
  return can;
}

static ga_status make_operand(const run *r, const ga_parameter *parameter, ga_array **result) {
  bool is_input = parameter->kind == GA_PARAMETER_INPUT;
  ga_array *array =
      is_input ? r->application->inputs[parameter->source] : entity_of(r, parameter)->array;
  if (!array)
    return ga_constant(r->device, parameter->type, &(ga_shape){2, {1, 1}},
                       entity_of(r, parameter)->data, result);
  GA_TRY(ga_check_devices(2, (ga_array *[]){r->application->inputs[0], array}));
  GA_TRY(ga_settle(array));
  if (array->numel != 1 && array->numel != ga_shape_numel(&r->shape))
    return ga_broadcast(array, &r->shape, result);
  *result = ga_retain(array);
  return GA_OK;
}

static ga_status build_node(run *r, const ga_routine *routine) {
  while (r->held_count < routine->parameter_count) {
    int k = r->held_count++;
    r->held[k] = NULL;
    GA_TRY(make_operand(r, &routine->parameters[k], &r->held[k]));
  }
  GA_TRY(ga_node_create(r->device, GA_NODE_FUNCTION, routine->results[0], &r->shape, r->results));
  ga_array *node = r->results[0];
  node->inset = routine->inset;
  node->inset_cost = routine->cost;
  for (int k = 0; k < routine->parameter_count; k++)
    ga_node_add_operand(node, r->held[k]);
  return ga_cut(node);
}

/* The verdict is 0 if every element has its results. */
static ga_status launch_and_judge(run *r, const ga_routine *routine, int64_t *verdict) {
  ga_status status = launch(r, routine);
  if (!routine->may_stop || (status != GA_OK && status != GA_INTERRUPTED))
    return status;
  int flags[GA_FLAG_COUNT] = {0};
  if (status == GA_OK)
    status = ga_device_take_flags(r->device, flags);
  if (status == GA_OK && !flags[GA_FLAG_DOMAIN])
    return GA_OK;
  if (status == GA_OK)
    status = ga_device_download(r->device, verdict, verdict_of(r->device), sizeof *verdict);
  GA_TRY(ga_device_zero(r->device, verdict_of(r->device), sizeof *verdict));
  return status;
}

/* Distributions may share a generator, which then advances once. */
static void advance_generators(const run *r, int64_t count) {
  int64_t next[GA_DISTRIBUTION_COUNT] = {0};
  for (int k = 0; k < GA_DISTRIBUTION_COUNT; k++)
    if (r->generators[k])
      next[k] = (r->generators[k]->counter + count) % GA_GENERATOR_PERIOD;
  for (int k = 0; k < GA_DISTRIBUTION_COUNT; k++)
    if (r->generators[k])
      r->generators[k]->counter = next[k];
}

/* GA_AGAIN if there are new findings. */
static ga_status attempt(run *r, ga_findings *findings, ga_failure *failure) {
  const ga_routine *routine = NULL;
  int64_t verdict = 0;
  int64_t count = ga_shape_numel(&r->shape);
  GA_TRY(ga_routine_find(r->application, findings, &routine));
  ga_array **written = r->application->written;
  if (written && (routine->is_random || routine->step_count > r->application->most_steps))
    return ga_fail(GA_UNSUPPORTED, "random numbers, or too much work for one thread");
  if (can_be_node(r, routine))
    return build_node(r, routine);
  GA_TRY(launch_and_judge(r, routine, &verdict));
  if (verdict == 0) {
    if (routine->is_random)
      advance_generators(r, count);
    for (int k = 0; written && k < routine->parameter_count; k++) {
      const ga_parameter *parameter = &routine->parameters[k];
      if (parameter->kind == GA_PARAMETER_ADDRESS && entity_of(r, parameter)->is_written)
        written[parameter->source] = ga_retain(r->held[k]);
    }
    return GA_OK;
  }

  const ga_site *site = &routine->sites[verdict % (1 << GA_SITE_BITS) - 1];
  release_arrays(r);
  switch (site->kind) {
  case GA_SITE_TURNS_COMPLEX: findings->turns_complex = true; return GA_AGAIN;
  case GA_SITE_COUNTS_FAR: findings->counts_far = true; return GA_AGAIN;
  case GA_SITE_OTHER_CLASS: findings->classes[site->output] = site->type + 1; return GA_AGAIN;
  case GA_SITE_FAILS:
    *failure = (ga_failure){count - (verdict >> GA_SITE_BITS), routine->is_random};
    return ga_fail(GA_INVALID, "%s", routine->messages + site->message);
  default: return ga_fail(GA_UNSUPPORTED, "%s", routine->messages + site->message);
  }
}

static ga_status find_shape(const ga_application *application, ga_shape *shape) {
  *shape = *ga_shape_of(application->inputs[0]);
  for (int k = 0; k < application->input_count; k++) {
    const ga_shape so_far = *shape;
    GA_TRY(ga_settle(application->inputs[k]));
    if (!ga_shape_broadcast(&so_far, ga_shape_of(application->inputs[k]), shape))
      return ga_fail_nonconformant("arrayfun", &so_far, ga_shape_of(application->inputs[k]));
  }
  return ga_shape_check(shape);
}

ga_status ga_apply_function(const ga_application *application, ga_failure *failure,
                            ga_array **results) {
  *failure = (ga_failure){.element = -1};
  if (application->input_count > GA_MOST_ARGUMENTS || application->nargout > GA_MOST_ARGUMENTS)
    return ga_fail(GA_UNSUPPORTED, "the function has more than %d inputs or results",
                   GA_MOST_ARGUMENTS);
  GA_TRY(ga_check_devices(application->input_count, application->inputs));
  __attribute__((cleanup(release_arrays)))
  run r = {application, application->inputs[0]->device,
           .result_count = (int)ga_max(application->nargout, 1)};
  GA_TRY(find_shape(application, &r.shape));

  /* With no elements the host calls nothing, and gives doubles. */
  bool is_empty = ga_shape_numel(&r.shape) == 0;
  for (int k = 0; k < r.result_count && is_empty; k++)
    GA_TRY(ga_node_allocate(r.device, GA_DOUBLE, &r.shape, &r.results[k]));
  ga_findings findings = {0};
  ga_status status = is_empty ? GA_OK : GA_AGAIN;
  while (status == GA_AGAIN)
    status = attempt(&r, &findings, failure);
  for (int k = 0; k < r.result_count && status == GA_OK; k++)
    results[k] = ga_take(&r.results[k]);
  return status;
}
