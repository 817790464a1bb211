// The tracer evaluates statements aside, with variables of its own, to write their trace. It knows
// only what has no effect beyond assignments and draws, so giving up at any point leaves nothing
// behind.
#ifndef GPUARRAY_OCTAVE_TRACER_H
#define GPUARRAY_OCTAVE_TRACER_H

#include "tracing/trace_writer.h"

#include <octave/ov-usr-fcn.h>
#include <octave/pt-all.h>

namespace gpuarray::freezing {

// One of @name and @(x) ..., with what the latter has captured.
struct closure {
  std::string name;
  octave::tree_anon_fcn_handle *formula;
  octave_value maker; // The function that it is written in, unless that is the loop's.
  std::map<std::string, traced> captured;
};

bool is_moving(const traced_list &subscripts);
bool is_one_element(const traced_list &subscripts);

class tracer {
public:
  enum class flow { next, leaves_pass, leaves_loop, leaves_function };

  tracer(octave::tree_evaluator &evaluator, octave::stack_frame &frame, loop_variables &variables,
         const trace *earlier);

  // In statements.cc. These throw `untraceable`, or an error of Octave's.
  flow add(octave::tree_statement &statement, int number);
  void add_pass(octave::tree_simple_for_command &loop, const octave_value &counter);
  bool add_condition(octave::tree_command &loop, int number); // Whether the loop goes on.
  std::unique_ptr<trace> finish(int end);

  const trace_writer &writer() const { return m_writer; }
  int statement() const { return m_statement; } // That is to blame for what was thrown.

private:
  // What `end` means in one subscript.
  struct subscript_place {
    std::function<traced()> indexed;
    int position, count;
  };

  // The variables of the loop's function, or of one that it calls.
  struct call_frame {
    octave_value function; // Undefined for the loop's.
    std::map<std::string, traced> variables;
    const traced *handle = nullptr; // Whose captured variables it has too.
    int nargin = -1, nargout = -1;
    const subscript_place *end = nullptr;
  };

  // One of (...), {...} and .field
  struct link {
    char type;
    std::string field;
    octave::tree_argument_list *subscripts;
    octave::tree_expression *field_expression;
  };
  using links = std::vector<link>;

  // In statements.cc.
  flow run(octave::tree_statement_list *list);
  flow run(octave::tree_statement &statement);
  flow run_command(octave::tree_command &command);
  flow run_switch(octave::tree_switch_command &command);
  flow run_for(octave::tree_simple_for_command &loop);
  flow run_loop(octave::tree_statement_list *body, const std::function<bool()> &begins_pass);
  void run_count(octave::tree_unary_expression &count);
  bool holds(octave::tree_expression *condition);

  // In expressions.cc.
  traced evaluate(octave::tree_expression *standing);
  traced_list evaluate(octave::tree_expression *standing, int nargout);
  traced evaluate_operator(octave::tree_expression &node);
  traced evaluate_brackets(octave::tree_array_list &node);
  traced combine(octave_value::binary_op op, traced left, traced right);
  traced make_closure(octave::tree_expression &node);
  traced value_of_end();
  traced_list arguments(octave::tree_argument_list *list, const std::function<traced()> &indexed);

  // In parts.cc.
  bool is_in_loop_frame() const { return m_frame == &m_loop_frame; }
  traced variable(const std::string &name, const octave::symbol_record &symbol);
  static links links_of(octave::tree_expression &node);
  static octave::tree_identifier &name_in(octave::tree_expression &node);
  traced_list evaluate_reference(octave::tree_expression &node, int nargout);
  traced_list subscripts_of(const link &own, const std::function<traced()> &indexed);
  bool name_part(const traced &whole, const links &all, std::size_t &at,
                 const traced_list &subscripts, part_name &name);
  traced part_of(const traced &whole, const part_name &name);
  traced index(const traced &whole, const links &all, std::size_t &at, traced_list subscripts);
  bool is_same_element(const changed_part &element, const traced_list &subscripts);
  traced read_after_store(octave::tree_identifier &name, const changed_part &stored,
                          const links &all);
  static traced cell_of(const traced_list &elements);

  // In assignments.cc.
  void assign(octave::tree_expression &target, octave_value::assign_op op, traced value);
  traced evaluate_source(octave::tree_simple_assignment &node);
  void assign_part(traced &whole, const links &all, std::size_t at,
                   const std::vector<traced_list> &subscripts, octave_value::assign_op op,
                   traced value);
  void assign_elements(traced &whole, traced_list subscripts, traced value);
  void assign_moving_element(traced &whole, traced_list subscripts, traced value);
  bool is_better_stored(octave::tree_identifier &name, octave_value::assign_op op,
                        const std::vector<traced_list> &subscripts);
  void assign_later(octave::tree_identifier &name, const links &all,
                    const std::vector<traced_list> &subscripts, octave_value::assign_op op,
                    const traced &value);
  void assign_several(octave::tree_multi_assignment &node);

  // In calls.cc.
  octave::symbol_scope scope_of(const octave_value &function) const;
  traced_list call(const std::string &name, const octave_value &caller, traced_list args,
                   int nargout);
  traced_list call_handle(const traced &handle, traced_list args, int nargout);
  traced_list call_found(const std::string &name, const octave_value &function, traced_list args,
                         int nargout);
  traced_list call_standard(const std::string &name, const octave_value &function, traced_list args,
                            int nargout);
  octave_value pure_handle(const traced &handle);
  bool answer_from_frame(const std::string &name, traced_list &args, int nargout);
  traced_list enter(const octave_value &function, const traced *handle, traced_list args,
                    int nargout);
  void bind(octave::tree_parameter_list *parameters, traced_list args);
  void guard_meaning(const std::string &name, const octave_value &caller,
                     const octave_value &function);

  // In draws.cc.
  traced_list draw(const std::string &name, traced_list args, const operation &run);

  octave::tree_evaluator &m_evaluator;
  octave::stack_frame &m_real_frame;
  trace_writer m_writer;
  call_frame m_loop_frame;
  call_frame *m_frame = &m_loop_frame;
  int m_depth = 0, m_open_loops = 0, m_statement = 0, m_line = 0;

  // Of the loop's variables: those that have been assigned, with the statement; and those whose
  // values will be known only after the stores, with the one element that changes, if that is all.
  std::map<std::string, std::pair<octave::symbol_record, int>> m_assigned;
  std::map<std::string, std::optional<changed_part>> m_stored;
  bool m_has_last_store = false;
};

} // namespace gpuarray::freezing

#endif
