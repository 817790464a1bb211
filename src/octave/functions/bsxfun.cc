// bsxfun, by one call on the expanded operands. The host calls the function column by column, so
// that is the same only for a function that is known to work element by element.
#include "functions.h"

#include <octave/Cell.h>
#include <octave/oct-map.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace gpuarray {

namespace {

bool names_an_operation(const std::string &name) {
  const ga_op *op = ga_op_find(name.c_str());
  return (op != nullptr && ga_op_is_public(op)) || name == "ldivide";
}

// Words, the dotted operators, && and ||, and any other character alone.
std::vector<std::string> tokens_of(const std::string &text) {
  const auto in_word = [&text](std::size_t at) {
    return text[at] == '_' || std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  static const std::set<std::string> pairs = {".*", "./", ".\\", ".^", "&&", "||"};
  std::vector<std::string> tokens;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    end = at + 1 + pairs.count(text.substr(at, 2));
    while (in_word(at) && in_word(end))
      end++;
    if (text[at] != ' ')
      tokens.push_back(text.substr(at, end - at));
  }
  return tokens;
}

// TEXT is "@(a, b) ..." with only numbers, the parameters, and element-wise operations.
bool is_elementwise_formula(const std::string &text) {
  static const std::set<std::string> symbols = {"(", ")", ",", ".", "+",  "-",  "<",   ">", "=",
                                                "!", "~", "&", "|", ".*", "./", ".\\", ".^"};
  const std::size_t body = text.find(')') + 1;
  const std::vector<std::string> head = tokens_of(text.substr(0, body));
  const std::vector<std::string> tokens = tokens_of(text.substr(body));
  for (std::size_t k = 0; k < tokens.size(); k++) {
    const std::string &token = tokens[k];
    const bool has_arguments = k + 1 < tokens.size() && tokens[k + 1] == "(";
    const bool is_value =
        token == ")" || std::isdigit(static_cast<unsigned char>(token[0])) != 0 ||
        (symbols.count(token) == 0 && std::find(head.begin() + 1, head.end(), token) != head.end());
    // With one argument, max and min reduce.
    const bool is_call =
        has_arguments && names_an_operation(token) && token != "max" && token != "min";
    if (is_value ? has_arguments : !is_call && symbols.count(token) == 0)
      return false;
  }
  return true;
}

bool is_elementwise(const octave_value &function) {
  if (function.is_string())
    return function.rows() == 1 && names_an_operation(function.string_value());
  if (!function.is_function_handle())
    return false;
  const std::string text = call_function("func2str", ovl(function))(0).string_value();
  if (text.compare(0, 2, "@(") != 0)
    return names_an_operation(text.substr(text[0] == '@' ? 1 : 0));
  // A captured variable could hide an operation.
  const octave_scalar_map about = call_function("functions", ovl(function))(0).scalar_map_value();
  const Cell captured = about.getfield("workspace").cell_value();
  return (captured.isempty() || captured(0).nfields() == 0) && is_elementwise_formula(text);
}

// Repeats VALUE where its extent is 1 and OTHER's is not.
octave_value expanded(const octave_value &value, const octave_value &other) {
  const int ndims = static_cast<int>(std::max(value.ndims(), other.ndims()));
  const dim_vector own = value.dims().redim(ndims);
  dim_vector copies = other.dims().redim(ndims);
  for (int k = 0; k < ndims; k++) {
    require(own(k) == copies(k) || own(k) == 1 || copies(k) == 1);
    copies(k) = own(k) == 1 ? copies(k) : 1;
  }
  const ga_shape shape = to_shape(copies);
  const array data = to_array(value);
  return wrap(value.numel() == 1 || copies.numel() == 1 ? data : make(ga_repmat, data, &shape));
}

octave_value_list bsxfun(const call &c) {
  require_counts(c, 3, 3);
  const octave_value &a = c.args(1);
  const octave_value &b = c.args(2);
  require(!a.is_string() && !b.is_string() && is_elementwise(c.args(0)));
  const octave_value_list results =
      call_function("feval", ovl(c.args(0), expanded(a, b), expanded(b, a)));
  // A formula need not use both of its parameters.
  require(is_gpu(results(0)) && (results(0).numel() != 1 || (a.numel() == 1 && b.numel() == 1)));
  return results;
}

void add_bsxfun(native_table &table) { table["bsxfun"] = bsxfun; }

const family registered(add_bsxfun);

} // namespace

} // namespace gpuarray
