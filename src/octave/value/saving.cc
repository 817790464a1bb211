// Gathering can fail, and Octave 7 empties the file before it looks at a value. So all gpuArrays
// are gathered first, and Octave's own `save` then writes those copies.
#include "value/saving.h"

#include "value/fault.h"
#include "value/holders.h"
#include "value/value.h"

#include <octave/error.h>
#include <octave/glob-match.h>
#include <octave/interpreter.h>
#include <octave/oct-map.h>
#include <octave/pt-eval.h>
#include <octave/syminfo.h>
#include <octave/unwind-prot.h>

#include <algorithm>
#include <unordered_map>

namespace gpuarray {

namespace {

const char *const lost_identifier = "parallel:gpu:array:InvalidData";
constexpr std::size_t most_names_in_a_message = 10;

struct gathered_array {
  octave_value on_device, on_host; // The first keeps the key's address from being reused.
};

using gathered_arrays = std::unordered_map<const octave_base_value *, gathered_array>;
using named_values = std::vector<std::pair<std::string, octave_value>>;

const gathered_arrays *being_saved = nullptr;

// What follows the file's name, without the options. Octave itself refuses a bad call.
std::vector<std::string> selection(const octave_value_list &args) {
  std::vector<std::string> words;
  const string_vector all = args.all_strings_p() ? args.make_argv() : string_vector();
  for (octave_idx_type k = 0; k < all.numel(); k++)
    if (all(k).size() < 2 || all(k)[0] != '-' || all(k) == "-struct")
      words.push_back(all(k));
  if (words.size() == 1)
    words.emplace_back("*");
  return {words.begin() + (words.empty() ? 0 : 1), words.end()};
}

named_values chosen_fields(const std::string &name, const octave_value &value,
                           const std::vector<std::string> &patterns) {
  named_values chosen;
  if (!value.isstruct() || value.numel() != 1)
    return chosen;
  const octave_scalar_map fields = value.scalar_map_value();
  for (auto field = fields.begin(); field != fields.end(); field++) {
    const std::string key = fields.key(field);
    auto matches = [&](const std::string &pattern) { return glob_match(pattern).match(key); };
    if (patterns.empty() || std::any_of(patterns.begin(), patterns.end(), matches))
      chosen.emplace_back(name + "." += key, fields.contents(field));
  }
  return chosen;
}

named_values chosen_values(const octave_value_list &args) {
  octave::interpreter &interpreter = *octave::interpreter::the_interpreter();
  const std::vector<std::string> words = selection(args);
  if (words.size() > 1 && words[0] == "-struct")
    return chosen_fields(words[1], interpreter.varval(words[1]), {words.begin() + 2, words.end()});
  named_values chosen;
  for (const std::string &pattern : words)
    for (const octave::symbol_info &variable :
         interpreter.get_evaluator().glob_symbol_info(pattern))
      chosen.emplace_back(variable.name(), variable.value());
  return chosen;
}

void refuse_lost_arrays(const named_values &chosen) {
  std::vector<std::string> places;
  for (const auto &[name, value] : chosen)
    for_each_gpu_array(name, value, [&](const octave_value &found, const auto &where) {
      if (!as_gpu(found).has_data() && places.size() <= most_names_in_a_message &&
          std::find(places.begin(), places.end(), where().text) == places.end())
        places.push_back(where().text);
    });
  if (places.empty())
    return;
  std::string remedy;
  for (std::size_t k = 0; k < places.size(); k++)
    remedy += k < most_names_in_a_message ? " " + places[k] + " = [];" : " and so on";
  error_with_id(lost_identifier,
                "save: nothing was written, as the data of %s no longer exists: the device has "
                "been reset%s.\nTo save the rest, name only the other variables, or first run:%s",
                places[0].c_str(), has_faulted() ? " after a kernel failed" : "", remedy.c_str());
}

gathered_arrays gather_chosen(const octave_value_list &args) {
  const named_values chosen = chosen_values(args);
  refuse_lost_arrays(chosen);
  gathered_arrays copies;
  for (const auto &[name, value] : chosen)
    for_each_gpu_array(name, value, [&](const octave_value &found, const auto & /*where*/) {
      if (copies.count(found.internal_rep()) == 0)
        copies[found.internal_rep()] = {found, to_host(found)};
    });
  return copies;
}

// A kernel that is still running may fault on the way, which closes the device.
gathered_arrays gather_despite_faults(const octave_value_list &args) {
  warn_if_faulted();
  const bool was_open = device_if_open() != nullptr;
  try {
    return gather_chosen(args);
  } catch (const octave::execution_exception &failure) {
    if (!was_open || device_if_open())
      throw;
    warning_with_id(failure.identifier().c_str(), "%s", failure.message().c_str());
  }
  return gather_chosen(args);
}

} // namespace

octave_value_list save_as_host_arrays(const call &c) {
  const octave::unwind_protect_var<bool> pretending(gpu_value::is_saving, true);
  const gathered_arrays copies = gather_despite_faults(c.args);
  const octave::unwind_protect_var<const gathered_arrays *> meanwhile(being_saved, &copies);
  return c.original(c.args);
}

// Octave also writes variables without `save`, as it dies. An error there would cost all the rest.
octave_value copy_to_save(const gpu_value &value) {
  if (being_saved && being_saved->count(&value) > 0)
    return being_saved->at(&value).on_host;
  if (value.has_data() || gpu_value::is_saving)
    return value.gathered();
  warning_with_id(lost_identifier, "a gpuArray whose data no longer exists is written as []");
  return host_sample(ga_type_real(value.type()), dim_vector());
}

} // namespace gpuarray
