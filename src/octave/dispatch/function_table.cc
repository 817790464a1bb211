#include "dispatch/function_table.h"

#include <octave/cdef-class.h>
#include <octave/cdef-manager.h>
#include <octave/fcn-info.h>
#include <octave/interpreter.h>
#include <octave/ov-class.h>
#include <octave/symtab.h>

#include <algorithm>

namespace gpuarray {

using class_table = std::map<std::string, octave::cdef_class>;

method_cache &methods_in(octave::fcn_info &entry);
const octave_value &function_in(octave::fcn_info &entry);
const class_table &classes_in(octave::cdef_manager &manager);

// C++ lets an explicit instantiation name private members, and its friends then reach them.
template <auto Contents, auto Classes> struct private_members {
  friend method_cache &methods_in(octave::fcn_info &entry) {
    return (entry.*Contents)->class_methods;
  }
  friend const octave_value &function_in(octave::fcn_info &entry) {
    return (entry.*Contents)->function_on_path;
  }
  friend const class_table &classes_in(octave::cdef_manager &manager) { return manager.*Classes; }
};
template struct private_members<&octave::fcn_info::m_rep, &octave::cdef_manager::m_all_classes>;

namespace {

octave::fcn_info &entry_for(const std::string &name) {
  octave::symbol_table &symbols = octave::interpreter::the_interpreter()->get_symbol_table();
  if (octave::fcn_info *entry = symbols.get_fcn_info(name))
    return *entry;
  symbols.install_built_in_function(name, octave_value());
  return *symbols.get_fcn_info(name);
}

} // namespace

method_cache &cached_methods(const std::string &name) { return methods_in(entry_for(name)); }

const octave_value &loaded_function(const std::string &name) {
  return function_in(entry_for(name));
}

bool update_class_names(std::vector<std::string> &names) {
  const auto &old_style = octave_class::exemplar_map;
  const class_table &defined =
      classes_in(octave::interpreter::the_interpreter()->get_cdef_manager());
  const auto has_name = [](const auto &row, const std::string &name) { return row.first == name; };
  if (names.size() == old_style.size() + defined.size() &&
      std::equal(old_style.begin(), old_style.end(), names.begin(), has_name) &&
      std::equal(defined.rbegin(), defined.rend(), names.rbegin(), has_name))
    return false;
  names.clear();
  for (const auto &row : old_style)
    names.push_back(row.first);
  for (const auto &row : defined)
    names.push_back(row.first);
  return true;
}

} // namespace gpuarray
