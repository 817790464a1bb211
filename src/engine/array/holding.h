/* Something shared with other code, which must be seen to before its device closes. */
#ifndef GA_HOLDING_H
#define GA_HOLDING_H

#include "device/device.h"

typedef struct ga_holding {
  ga_link link;
  void (*at_close)(struct ga_holding *holding);
} ga_holding;

static inline void ga_hold(ga_device *device, ga_holding *holding, void (*at_close)(ga_holding *)) {
  holding->at_close = at_close;
  ga_link_append(&device->holdings, &holding->link);
}

/* Each may end or add others. */
static inline void ga_close_holdings(ga_device *device) {
  while (!ga_link_is_alone(&device->holdings)) {
    ga_holding *holding = GA_OWNER(device->holdings.next, ga_holding, link);
    ga_link_remove(&holding->link);
    holding->at_close(holding);
  }
}

#endif
