// A plan does what one expression of the user's does, without the interpreter's repeated lookups.
// It keeps no value: variables stay in Octave's frames, so the interpreter can go on at any time.
#ifndef GPUARRAY_OCTAVE_PLAN_H
#define GPUARRAY_OCTAVE_PLAN_H

#include "value/masked_value.h"

#include <octave/ov-scalar.h>
#include <octave/ovl.h>
#include <octave/pt-all.h>
#include <octave/pt-eval.h>
#include <octave/stack-frame.h>

#include <cmath>
#include <memory>
#include <typeinfo>
#include <utility>
#include <vector>

namespace gpuarray::loops {

// What `end` means in one subscript.
struct end_binding {
  const octave_value &indexed;
  int position, count;

  int64_t length() const;
};

struct context {
  octave::tree_evaluator &evaluator;
  octave::stack_frame &frame;
  const end_binding *end;

  context within(const end_binding &binding) const { return {evaluator, frame, &binding}; }
};

// A row of whole numbers.
struct progression {
  int64_t first, step, count;
};

inline bool as_whole(double number, int64_t &whole) {
  if (!(std::abs(number) < 1e15))
    return false;
  whole = static_cast<int64_t>(number);
  return static_cast<double>(whole) == number;
}

inline bool as_number(const octave_value &value, double &number) {
  if (value.type_id() != octave_scalar::static_type_id())
    return false;
  number = static_cast<const octave_scalar &>(value.get_rep()).scalar_ref();
  return true;
}

// Not sparse, diagonal or uncounted, all of which index in their own ways.
inline const gpu_value *as_plain_gpu(const octave_value &value) {
  const octave_base_value &rep = value.get_rep();
  const bool is_plain = typeid(rep) == typeid(gpu_value) ||
                        (typeid(rep) == typeid(masked_value) && !uncounted(value));
  return is_plain ? static_cast<const gpu_value *>(&rep) : nullptr;
}

bool as_progression(const octave_value &range, progression &result);

class plan {
public:
  virtual ~plan() = default;

  virtual octave_value value(const context &here) = 0;

  // For any other number of results than one.
  virtual octave_value_list values(const context &here, int /*nargout*/) { return value(here); }

  // These try for a real double, or a row of whole ones, without making an Octave value. They have
  // no effect, so after a failure `value` can begin again.
  virtual bool number(const context & /*here*/, double & /*result*/) { return false; }
  virtual bool whole_numbers(const context &here, progression &result) {
    result.step = result.count = 1;
    return whole_number(here, result.first);
  }

  bool whole_number(const context &here, int64_t &result) {
    double any = 0;
    return number(here, any) && as_whole(any, result);
  }

  virtual bool is_colon() const { return false; }
};

using plan_pointer = std::unique_ptr<plan>;

// Has the interpreter evaluate NODE, and tells the profile why.
octave_value interpret(const context &here, octave::tree_expression &node, const char *reason);
octave_value_list interpret(const context &here, octave::tree_expression &node, const char *reason,
                            int nargout);

struct used_names {
  std::vector<octave::symbol_record> all;

  // A plan holds only while these are variables: else an `end` would mean something else.
  std::vector<octave::symbol_record> assumed_variables;
};

// Makes the plans of one expression and its parts.
class planner {
public:
  used_names names;

  plan_pointer read(octave::tree_expression *node);
  plan_pointer read_statement(octave::tree_expression &node); // Nobody uses its value.
  plan_pointer leave_to_interpreter(octave::tree_expression &node, const char *reason);

private:
  plan_pointer read_operation(octave::tree_expression &node);
  plan_pointer read_matrix(octave::tree_expression &node);

  // In references.cc. They give null for what they do not take.
  friend class reference;
  plan_pointer read_name(octave::tree_identifier &node);
  plan_pointer read_index(octave::tree_index_expression &node);
  plan_pointer read_assignment(octave::tree_simple_assignment &node);

  int m_open_subscripts = 0;
  int m_ends = 0, m_interpreted_ends = 0;
};

} // namespace gpuarray::loops

#endif
