// The tracer goes into the user's functions, and calls those of Octave's that are known to be pure.
#include "dispatch/authors.h"
#include "dispatch/function_table.h"
#include "dispatch/meaning.h"
#include "dispatch/methods.h"
#include "loops/callee.h"
#include "tracing/pure_functions.h"
#include "tracing/tracer.h"
#include "value/value.h"

#include <octave/interpreter.h>
#include <octave/oct-map.h>
#include <octave/ov-fcn-handle.h>
#include <octave/pt-pr-code.h>
#include <octave/unwind-prot.h>

#include <algorithm>
#include <sstream>

namespace gpuarray::freezing {

using namespace octave;

namespace {

using ov = octave_value;

constexpr int most_depth = 48;
constexpr int cost_of_call = 6;

octave_value_list values_of(const traced_list &args) {
  octave_value_list values;
  for (const traced &each : args)
    values.append(octave_value_list(each.function ? ov(0.0) : each.value));
  return values;
}

bool is_constant(const traced &value) {
  return value.place < 0 && value.is_whole() && !is_gpu(value.value);
}

bool is_host_scalar(const traced &value) {
  return value.is_whole() && !is_gpu(value.value) && value.value.is_scalar_type();
}

// The rest of a query's arguments, as a part of a path. Empty if they are not fixed.
std::string suffix_for(const std::string &name, const traced_list &args, int nargout) {
  std::string suffix = "#" + name + std::to_string(nargout);
  for (auto each = args.begin() + 1; each != args.end(); ++each) {
    if (!is_constant(*each) || (!each->value.is_string() && !each->value.is_real_scalar()) ||
        each->value.rows() != 1)
      return "";
    suffix += each->value.is_string() ? "'" + each->value.string_value()
                                      : ":" + std::to_string(each->value.double_value());
  }
  return suffix;
}

// Each evaluation of @(x) ... makes a new function. Its names mean the same in the same scope.
bool is_same_formula(const ov &first, const ov &second) {
  if (!first.is_function() || !first.function_value()->is_anonymous_function() ||
      !second.function_value()->is_anonymous_function())
    return false;
  octave_user_function &a = *first.user_function_value();
  octave_user_function &b = *second.user_function_value();
  const auto text_of = [](octave_user_function &formula) {
    std::ostringstream text;
    tree_print_code printer(text);
    if (formula.parameter_list())
      formula.parameter_list()->accept(printer);
    formula.special_expr()->accept(printer);
    return text.str();
  };
  const auto scope = a.scope().parent_scope();
  return scope && scope == b.scope().parent_scope() && a.dir_name() == b.dir_name() &&
         text_of(a) == text_of(b);
}

} // namespace

symbol_scope tracer::scope_of(const ov &function) const {
  return function.is_defined() ? function.function_value()->scope() : m_real_frame.get_scope();
}

// A subfunction lasts as long as its caller, and comes before any other function of its name.
void tracer::guard_meaning(const std::string &name, const ov &caller, const ov &function) {
  const octave_function *found = function.function_value();
  if (found->is_subfunction())
    return;
  const std::string key = name + std::to_string(reinterpret_cast<uintptr_t>(found));
  if (found->is_private_function()) {
    m_writer.guard(key, [name, caller, function](const replay_state &state) {
      const symbol_scope scope =
          caller.is_defined() ? caller.function_value()->scope() : state.frame.get_scope();
      return meaning_of(name, {}, scope).function.is_copy_of(function);
    });
    return;
  }
  const found_function known(name, function);
  if (!known.if_current())
    throw untraceable{"a call of " + name};
  m_writer.guard(key, [known](const replay_state &) { return known.if_current() != nullptr; });
}

traced_list tracer::call(const std::string &name, const ov &caller, traced_list args, int nargout) {
  const ov function = meaning_of(name, values_of(args), scope_of(caller)).function;
  if (!function.is_function() || has_host_method(name))
    throw untraceable{"a call of " + name};
  guard_meaning(name, caller, function);
  return call_found(name, function, std::move(args), nargout);
}

traced_list tracer::call_found(const std::string &name, const ov &function, traced_list args,
                               int nargout) {
  m_writer.add_cost(cost_of_call);
  const octave_function *found = function.function_value();
  if (is_standard(function) && !found->is_subfunction() && !found->is_private_function())
    return answer_from_frame(name, args, nargout)
               ? args
               : call_standard(name, function, std::move(args), nargout);
  // Other people's libraries are known by their frames, and a native may win over the user's file.
  const std::string file = found->fcn_file_name();
  if (!found->is_user_function() || (!file.empty() && is_unaware_library(folder_of(file))) ||
      (!found->is_subfunction() && !found->is_private_function() &&
       is_planted(
           m_evaluator.get_interpreter().get_symbol_table().find_function(name, values_of(args)))))
    throw untraceable{"a call of " + name};
  return enter(function, nullptr, std::move(args), nargout);
}

traced_list tracer::call_handle(const traced &handle, traced_list args, int nargout) {
  if (handle.function && handle.function->formula)
    return enter(handle.function->maker, &handle, std::move(args), nargout);
  if (handle.function)
    return call(handle.function->name, handle.function->maker, std::move(args), nargout);

  octave_fcn_handle &given = *handle.value.fcn_handle_value();
  const std::string name = given.fcn_name();
  // Asked for its function, such a handle would keep whatever the name means now.
  if (given.is_simple() && handle.place >= 0 && given.info().getfield("file").isempty()) {
    if (!is_standard(meaning_of(name, values_of(args)).function))
      throw untraceable{"a call of this handle"};
    m_writer.guard("@" + std::to_string(handle.place), [name, place = handle.place](
                                                           const replay_state &state) {
      octave_fcn_handle &now = *state.places[place].fcn_handle_value();
      return now.is_simple() && now.fcn_name() == name && now.info().getfield("file").isempty();
    });
    return call(name, {}, std::move(args), nargout);
  }
  const ov function = meaning_of(given).function;
  if (handle.place < 0 || !function.is_function() || given.is_nested() || has_host_method(name) ||
      !meaning_of(given, values_of(args)).function.is_copy_of(function))
    throw untraceable{"a call of this handle"};
  m_writer.guard("@" + std::to_string(handle.place),
                 [known = function, place = handle.place](const replay_state &state) mutable {
                   const ov now = meaning_of(*state.places[place].fcn_handle_value()).function;
                   const bool is_same = now.is_copy_of(known) || is_same_formula(now, known);
                   if (is_same)
                     known = now;
                   return is_same;
                 });
  if (given.is_anonymous())
    return enter(function, &handle, std::move(args), nargout);
  if (is_standard(function))
    guard_meaning(name, {}, function);
  return call_found(name, function, std::move(args), nargout);
}

// The few functions that only look at the call, or pass values on. The results replace ARGS.
bool tracer::answer_from_frame(const std::string &name, traced_list &args, int nargout) {
  const bool are_constant = std::all_of(args.begin(), args.end(), is_constant);
  const bool is_in_function = m_frame->nargin >= 0;
  if ((name == "nargin" || name == "nargout") && args.empty() && is_in_function) {
    args = {ov(name == "nargin" ? m_frame->nargin : m_frame->nargout)};
  } else if (name == "narginchk" && args.size() == 2 && are_constant && is_in_function &&
             nargout == 0 && args[0].value.double_value() <= m_frame->nargin &&
             m_frame->nargin <= args[1].value.double_value()) {
    args.clear();
  } else if (name == "deal" && nargout > 0 && args.size() == 1) {
    args.assign(nargout, traced(args.front()));
  } else if (name == "deal") {
    return nargout > 0 && args.size() == static_cast<std::size_t>(nargout);
  } else if (name == "struct" && args.size() % 2 == 0 && nargout == 1) {
    traced made = ov(octave_scalar_map());
    for (std::size_t k = 0; k < args.size(); k += 2) {
      if (!is_constant(args[k]) || !args[k].value.is_string() || args[k + 1].value.iscell())
        return false;
      assign_part(made, {{'.', "", nullptr, nullptr}}, 0, {{args[k]}}, ov::op_asn_eq, args[k + 1]);
    }
    args = {made};
  } else {
    return false;
  }
  return true;
}

// For @name, if that is a pure function of Octave's wherever it is called from.
ov tracer::pure_handle(const traced &handle) {
  const std::string name = handle.function ? handle.function->name : "";
  const ov function = purity_of(name) == purity::none ? ov() : meaning_of(name).function;
  if (!function.is_function() || !is_standard(function) || has_host_method(name) ||
      !meaning_of(name, {}, scope_of(handle.function->maker)).function.is_copy_of(function))
    throw untraceable{"this handle as an argument"};
  guard_meaning(name, {}, function);
  return m_evaluator.make_fcn_handle(name);
}

traced_list tracer::call_standard(const std::string &name, const ov &function, traced_list args,
                                  int nargout) {
  const purity kind = purity_of(name);
  // It will be called from the loop's own frame.
  const bool draws = nargout == 1 && random_source_of(name);
  const bool broadcasts = name == "bsxfun" && args.size() == 3;
  if ((kind == purity::none && !draws && !broadcasts) || nargout == 0 ||
      !meaning_of(name, values_of(args)).function.is_copy_of(function))
    throw untraceable{"a call of " + name};
  const auto run = [&evaluator = m_evaluator, target = std::make_shared<loops::callee>(name),
                    nargout](const octave_value_list &given) {
    octave_value_list results;
    target->call(evaluator, given, nargout, results);
    results.resize(nargout);
    return results;
  };
  if (draws)
    return draw(name, std::move(args), run);
  if (broadcasts) {
    args.front() = pure_handle(args.front());
    return m_writer.compute(std::move(args), run);
  }
  const bool is_query = !args.empty() && !args.front().function &&
                        (kind == purity::type_query || kind == purity::size_query);
  const std::string suffix = is_query ? suffix_for(name, args, nargout) : "";
  if (!suffix.empty() && kind == purity::type_query && !is_gpu(args.front().value))
    return {run(values_of(args))(0)};
  // New fields would change these answers.
  if (!suffix.empty() && name != "isfield" && name != "numfields")
    args.front().changes.clear();
  if (!suffix.empty() && kind == purity::size_query)
    return m_writer.inspect(std::move(args), suffix, run);

  for (const traced &each : args)
    if (each.value.is_function_handle() || (each.value.iscell() && !is_constant(each)))
      throw untraceable{"a handle or cell as an argument of " + name};
  // What is left of such a function for scalars is far quicker than its call.
  traced_list results;
  if (function.is_user_function()) {
    if (std::all_of(args.begin(), args.end(), is_host_scalar) &&
        !std::all_of(args.begin(), args.end(), is_constant) &&
        m_writer.try_on_host([&] { results = enter(function, nullptr, args, nargout); }))
      return results;
    m_writer.add_cost(5L * cost_of_call);
  }
  const bool may_move = kind == purity::by_elements && args.size() == 2;
  return m_writer.compute(std::move(args), run, may_move, name);
}

void tracer::bind(tree_parameter_list *parameters, traced_list args) {
  for (traced &each : args) {
    if (each.value.is_magic_colon())
      throw untraceable{"a colon as an argument"};
    each.value = each.value.is_defined() ? each.value.storable_value() : ov();
  }
  auto next = args.begin();
  if (parameters)
    for (tree_decl_elt *parameter : *parameters) {
      if (next != args.end())
        m_frame->variables[parameter->name()] = std::move(*next++);
      else if (parameter->expression())
        assign(*parameter->ident(), ov::op_asn_eq, evaluate(parameter->expression()));
    }
  if (parameters && parameters->takes_varargs())
    m_frame->variables["varargin"] = cell_of({next, args.end()});
  else if (next != args.end())
    throw untraceable{"too many arguments"};
}

// For a handle that was made in this trace, FUNCTION is the one that it is written in.
traced_list tracer::enter(const ov &function, const traced *handle, traced_list args, int nargout) {
  call_frame own = {function, {}, handle};
  const unwind_protect_var<call_frame *> caller(m_frame, &own);
  const unwind_protect_var<int> depth(m_depth, m_depth + 1);
  if (m_depth > most_depth)
    throw untraceable{"deep recursion"};
  if (handle && handle->function) {
    bind(handle->function->formula->parameter_list(), std::move(args));
    return evaluate(handle->function->formula->expression(), nargout);
  }

  octave_user_function &code = *function.user_function_value();
  if (&code == m_real_frame.function() || code.is_nested_function() || code.is_parent_function() ||
      code.is_classdef_constructor() || code.is_legacy_constructor() ||
      (!handle && (code.takes_var_return() || code.is_special_expr())))
    throw untraceable{"a call of " + code.name()};
  if (!handle) {
    own.nargin = static_cast<int>(args.size());
    own.nargout = nargout;
  }
  bind(code.parameter_list(), std::move(args));
  if (handle)
    return evaluate(code.special_expr(), nargout);
  if (const flow outcome = run(code.body());
      outcome != flow::next && outcome != flow::leaves_function)
    throw untraceable{"break outside a loop"};

  traced_list results;
  if (code.return_list())
    for (tree_decl_elt *result : *code.return_list())
      if (static_cast<int>(results.size()) < std::max(nargout, 1))
        results.push_back(std::move(own.variables[result->name()]));
  if (static_cast<int>(results.size()) < nargout)
    throw untraceable{"too many outputs"};
  return results;
}

} // namespace gpuarray::freezing
