#include "device/cpu/optimiser.h"

#include "base/interrupt.h"
#include "base/parallel.h"
#include "device/cpu/system_cc.h"

#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* The thread only waits, so that the compiler is never left as a child for a script to find. */
typedef struct {
  ga_device *device;
  ga_kernel *result;
  ga_optimised_text text;
  ga_compilation *compilation;
  pthread_t waiter;
  pid_t process;
  bool yields;
  atomic_bool has_ended;
  ga_link link;
} order;

static ga_link orders = {&orders, &orders};
static atomic_int order_count;
static pthread_mutex_t orders_lock = PTHREAD_MUTEX_INITIALIZER;

static void free_order(order **own) {
  if (!*own)
    return;
  ga_optimised_text *text = &(*own)->text;
  ga_text *all[] = {&text->name, &text->source, &text->recipe, &text->binary};
  for (int k = 0; k < GA_COUNT(all); k++)
    ga_text_free(all[k]);
  ga_compilation_free(&(*own)->compilation);
  free(*own);
}

#define LOCAL_ORDER __attribute__((cleanup(free_order)))

static void *await_compiler(void *argument) {
  order *own = argument;
  ga_compilation_await(own->compilation);
  own->has_ended = true;
  return NULL;
}

static ga_status begin(order *own) {
  GA_TRY(ga_cpu_start_optimising(&own->text.source, &own->compilation));
  if (own->yields)
    ga_compilation_yield(own->compilation);
  if (!ga_start_thread(&own->waiter, await_compiler, own)) {
    ga_compilation_stop(own->compilation);
    ga_compilation_await(own->compilation);
    return ga_fail_host_memory();
  }
  own->process = getpid();
  pthread_mutex_lock(&orders_lock);
  ga_link_append(&orders, &own->link);
  pthread_mutex_unlock(&orders_lock);
  order_count++;
  return GA_OK;
}

/* What is finished goes to the disk, wanted or not. After a fork, the compiler and its files are
 * the parent's. */
static ga_status end(order *taken, bool is_wanted) {
  LOCAL_ORDER order *own = taken;
  pthread_mutex_lock(&orders_lock);
  ga_link_remove(&own->link);
  pthread_mutex_unlock(&orders_lock);
  order_count--;
  if (own->process != getpid()) {
    own->compilation = NULL;
    return GA_OK;
  }
  bool has_ended = own->has_ended;
  if (!has_ended)
    ga_compilation_stop(own->compilation);
  pthread_join(own->waiter, NULL);
  if (!has_ended)
    return GA_OK;
  GA_TRY(ga_compilation_result(own->compilation, &own->text.binary));
  if (is_wanted)
    GA_TRY(ga_cpu_load(own->device, &own->text.binary, own->text.name.data, own->result));
  own->device->keep_on_disk(&own->text.recipe, &own->text.binary);
  return GA_OK;
}

static bool is_over(const order *own) { return own->has_ended || own->process != getpid(); }

/* The order for RESULT, or one of DEVICE's that is over. The other argument is NULL. */
static order *find_order(const ga_kernel *result, const ga_device *device) {
  order *found = NULL;
  pthread_mutex_lock(&orders_lock);
  GA_EACH_LINK (link, &orders) {
    order *own = GA_OWNER(link, order, link);
    if (own->result == result || (own->device == device && is_over(own)))
      found = own;
  }
  pthread_mutex_unlock(&orders_lock);
  return found;
}

static ga_status place_order(ga_device *device, ga_kernel kernel, ga_urgency urgency,
                             ga_kernel *result) {
  LOCAL_ORDER order *own = NULL;
  GA_TRY(ga_host_allocate(1, sizeof *own, &own));
  own->device = device;
  own->result = result;
  own->yields = urgency == GA_WHEN_IDLE;
  ga_optimised_text *text = &own->text;
  GA_TRY(device->describe_optimised(device, kernel, text));
  bool is_loaded = text->binary.length > 0 &&
                   ga_cpu_load(device, &text->binary, text->name.data, result) == GA_OK;
  if (is_loaded || urgency == GA_FROM_DISK)
    return GA_OK;
  ga_text_free(&text->binary);
  GA_TRY(begin(own));
  own = NULL;
  return GA_OK;
}

ga_status ga_cpu_optimise(ga_device *device, ga_kernel kernel, ga_urgency urgency,
                          ga_kernel *result) {
  enum { NAP_NANOSECONDS = 1000000 };
  /* A compiler that has yielded cannot be given its share back. */
  order *own = find_order(result, NULL);
  if (own && own->yields && !is_over(own))
    GA_TRY(end(own, false));
  if (!find_order(result, NULL))
    GA_TRY(place_order(device, kernel, urgency, result));
  own = find_order(result, NULL);
  if (!own || urgency != GA_AT_ONCE)
    return GA_OK;
  while (!is_over(own)) {
    GA_TRY(ga_check_interrupt());
    nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
  }
  return end(own, true);
}

bool ga_cpu_can_optimise(const ga_device *device, ga_urgency urgency) {
  int rivals = 0;
  pthread_mutex_lock(&orders_lock);
  GA_EACH_LINK (link, &orders)
    rivals += urgency == GA_WHEN_IDLE || !GA_OWNER(link, order, link)->yields;
  pthread_mutex_unlock(&orders_lock);
  return rivals < device->info.multiprocessors;
}

/* The plain form stands in for one that has failed. */
void ga_cpu_collect_optimised(const ga_device *device) {
  for (order *own; order_count > 0 && (own = find_order(NULL, device));)
    (void)end(own, true);
}

static void pause_all(bool is_paused) {
  pthread_mutex_lock(&orders_lock);
  GA_EACH_LINK (link, &orders) {
    const order *own = GA_OWNER(link, order, link);
    if (!is_over(own))
      ga_compilation_pause(own->compilation, is_paused);
  }
  pthread_mutex_unlock(&orders_lock);
}

bool ga_cpu_pause_compilers(double operations) {
  enum { FEWEST_FOR_THREADS = 1 << 17 };
  bool pauses = order_count > 0 && operations >= FEWEST_FOR_THREADS;
  if (pauses)
    pause_all(true);
  return pauses;
}

void ga_cpu_resume_compilers(const bool *were_paused) {
  if (*were_paused)
    pause_all(false);
}

void ga_cpu_stop_optimising(const ga_kernel *result) {
  order *own = find_order(result, NULL);
  if (own)
    (void)end(own, false);
}

__attribute__((destructor)) static void stop_all(void) {
  while (orders.next != &orders)
    (void)end(GA_OWNER(orders.next, order, link), false);
}
