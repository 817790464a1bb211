/* Marks in the order of a device's work. */
#include "device/queue.h"
#include "interop/interface.h"
#include "upkeep/lifetime.h"

struct ga_event {
  ga_resource resource;
  ga_device *device;
  void *handle;
  bool is_wrapped, was_recorded;
};

static const ga_event_backend *events_of(const ga_event *event) {
  return event->device->backend->events;
}

static void destroy_handle(ga_device *device, ga_resource *resource) {
  const ga_event *event = GA_OWNER(resource, ga_event, resource);
  if (event->handle && !event->is_wrapped)
    events_of(event)->destroy(device, event->handle);
}

static ga_status adopt(ga_device *device, void *handle, ga_event **result) {
  GA_TRY(ga_device_check(device));
  GA_TRY(ga_host_allocate(1, sizeof **result, result));
  **result = (ga_event){.device = device, .handle = handle, .is_wrapped = handle != NULL};
  device->references++;
  (*result)->resource.destroy = destroy_handle;
  ga_device_adopt(device, &(*result)->resource);
  return GA_OK;
}

void ga_event_release(ga_event *event) {
  if (!event)
    return;
  ga_device_drop(event->device, &event->resource);
  ga_device_release(event->device);
  free(event);
}

ga_status ga_event_create(ga_device *device, ga_event **result) {
  ga_event *event = NULL;
  GA_TRY(adopt(device, NULL, &event));
  ga_status status = events_of(event)->create(device, &event->handle);
  if (status == GA_OK)
    *result = event;
  else
    ga_event_release(event);
  return status;
}

static ga_status require_gpu(const ga_device *device) {
  if (!device->info.is_gpu)
    return ga_fail(GA_NO_DEVICE, "a CUDA event needs a GPU, but this is the cpu device");
  return ga_device_check(device);
}

ga_status ga_event_wrap(ga_device *device, void *handle, ga_event **result) {
  GA_TRY(require_gpu(device));
  if (!handle)
    return ga_fail(GA_INVALID, "the event's handle is null");
  return adopt(device, handle, result);
}

ga_status ga_event_handle(const ga_event *event, void **handle) {
  GA_TRY(require_gpu(event->device));
  *handle = event->handle;
  return GA_OK;
}

ga_status ga_event_record(ga_event *event, void *stream) {
  GA_TRY(ga_device_check(event->device));
  if (stream == ga_device_stream(event->device))
    GA_TRY(ga_compute_held(event->device));
  GA_TRY(ga_device_flush(event->device));
  GA_TRY(events_of(event)->record(event->device, event->handle, stream));
  event->was_recorded = true;
  return GA_OK;
}

ga_status ga_stream_wait(void *stream, ga_event *event) {
  GA_TRY(ga_device_check(event->device));
  GA_TRY(ga_device_flush(event->device));
  return events_of(event)->make_stream_wait(event->device, event->handle, stream);
}

ga_status ga_event_is_done(ga_event *event, bool *result) {
  GA_TRY(ga_device_check(event->device));
  return events_of(event)->is_done(event->handle, result);
}

ga_status ga_event_wait(ga_event *event) {
  GA_TRY(ga_device_check(event->device));
  return events_of(event)->wait(event->handle);
}

ga_status ga_event_elapsed(ga_event *start, ga_event *end, double *seconds) {
  GA_TRY(ga_event_wait(start));
  GA_TRY(ga_event_wait(end));
  if (start->device != end->device)
    return ga_fail(GA_DEVICE_ERROR, "the events are on different devices");
  /* On a GPU, other code may have recorded them. */
  if (!start->device->info.is_gpu && !(start->was_recorded && end->was_recorded))
    return ga_fail(GA_INVALID, "an event has not been recorded");
  return events_of(start)->elapsed(start->handle, end->handle, seconds);
}

void *ga_device_stream(const ga_device *device) {
  return device->state ? device->backend->events->stream(device) : NULL;
}

void ga_device_select(ga_device *device) {
  if (device->backend->sharing->select && ga_device_check(device) == GA_OK)
    device->backend->sharing->select(device);
}

void ga_device_abandon(ga_device *device) {
  while (!ga_link_is_alone(&device->resources))
    ga_link_remove(device->resources.next);
  device->closed = true;
}
