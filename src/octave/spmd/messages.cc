// From one worker to another.
#include "dispatch/arguments.h"
#include "spmd/functions.h"
#include "spmd/worker.h"

#include <octave/dNDArray.h>
#include <octave/error.h>

#include <algorithm>
#include <list>

namespace gpuarray {

namespace {

// What a worker has sent to itself, as the only one of a ring does. It outlives the interpreter.
using own_mail = std::list<std::pair<int, octave_value>>;
own_mail &own = *new own_mail;

own_mail::iterator find_own(ga_spmd_address from) {
  if (from.worker != GA_SPMD_ANY && from.worker != ga_spmd_locate().worker)
    return own.end();
  return std::find_if(own.begin(), own.end(), [&](const auto &message) {
    return from.tag == GA_SPMD_ANY || from.tag == message.first;
  });
}

bool may_come_from_others(ga_spmd_address from) {
  return ga_spmd_locate().workers > 1 && from.worker != ga_spmd_locate().worker;
}

int tag_argument(const call &c, int position, int otherwise) {
  return position < c.args.length()
             ? whole_argument(c, c.args(position), "TAG", 0, GA_SPMD_MOST_TAG)
             : otherwise;
}

ga_spmd_address source_arguments(const call &c) {
  check_count(c, 0, 2);
  const bool is_any = c.args.empty() || is_option(c.args(0), "any");
  return {is_any ? GA_SPMD_ANY : worker_argument(c, c.args(0), "SOURCE"),
          tag_argument(c, 1, GA_SPMD_ANY)};
}

// Tells whether anything was handed to MPI.
bool send(const call &c, const octave_value &value, std::vector<int> workers, int tag) {
  const auto end = std::remove(workers.begin(), workers.end(), ga_spmd_locate().worker);
  const int others = static_cast<int>(end - workers.begin());
  if (others > 0)
    check_for(c, ga_spmd_send(pack_for(c, value).release(), others, workers.data(), tag));
  own.insert(own.end(), workers.end() - end, {tag, value.storable_value()});
  return others > 0;
}

octave_value_list receive(const call &c, ga_spmd_address from) {
  if (const auto found = find_own(from); found != own.end()) {
    const auto [tag, value] = *found;
    own.erase(found);
    return ovl(value, ga_spmd_locate().worker + 1, tag);
  }
  if (!may_come_from_others(from))
    error_with_id("parallel:spmd:Mismatch",
                  "%s: worker %d waits for itself, but has sent no such message", c.name.c_str(),
                  ga_spmd_locate().worker + 1);
  check_for(c, ga_spmd_await(&from));
  return ovl(take_message(c, from), from.worker + 1, from.tag);
}

} // namespace

octave_value_list spmd_send(const call &c) {
  join_job(c);
  check_count(c, 2, 3);
  if (!c.args(1).isnumeric() || c.args(1).iscomplex())
    error_with_id("parallel:spmd:InvalidArgument", "%s: DESTINATION must list workers by number",
                  c.name.c_str());
  const NDArray numbers = c.args(1).array_value();
  std::vector<int> workers;
  for (octave_idx_type k = 0; k < numbers.numel(); k++)
    workers.push_back(worker_argument(c, numbers(k), "DESTINATION"));
  send(c, c.args(0), workers, tag_argument(c, 2, 0));
  return {};
}

octave_value_list spmd_receive(const call &c) {
  join_job(c);
  return receive(c, source_arguments(c));
}

octave_value_list spmd_send_receive(const call &c) {
  join_job(c);
  check_count(c, 3, 4);
  std::vector<int> destination;
  if (!c.args(0).isempty())
    destination.push_back(worker_argument(c, c.args(0), "DESTINATION"));
  const bool has_source = !c.args(1).isempty();
  const int source = has_source ? worker_argument(c, c.args(1), "SOURCE") : 0;
  const int tag = tag_argument(c, 3, 0);

  const bool is_under_way = send(c, c.args(2), destination, tag);
  const octave_value value = has_source ? receive(c, {source, tag})(0) : octave_value(Matrix());
  if (is_under_way)
    check_for(c, ga_spmd_finish_send());
  return ovl(value);
}

octave_value_list spmd_probe(const call &c) {
  const ga_spmd_place place = join_job(c);
  ga_spmd_address from = source_arguments(c);
  if (const auto found = find_own(from); found != own.end())
    return ovl(true, place.worker + 1, found->first);
  bool found = false;
  if (may_come_from_others(from))
    check_for(c, ga_spmd_probe(&from, &found));
  return found ? ovl(true, from.worker + 1, from.tag) : ovl(false, Matrix(), Matrix());
}

} // namespace gpuarray
