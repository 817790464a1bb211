## The text of doc/functions.md, from the package that is loaded.
function text = function_list ()
  ways = __gpu_routes__ ();
  for name = fieldnames (composed_calls ())'
    if (! isfield (ways, name{1}))
      ways.(name{1}) = "composed";
    endif
  endfor
  methods_folder = fullfile (fileparts (which ("gpuStats")), "@gpuArray");
  for name = regexp (readdir (methods_folder)', '.*(?=\.m$)', "match", "once")
    if (! isempty (name{1}))
      ways.(name{1}) = "composed";
    endif
  endfor

  sections = {
    "Native", {"native", "operation"}, ...
    ["The package computes these itself, as it does operators, indexing and assignment. An ", ...
     "argument form that it does not know falls back."]
    "Composed", {"composed", "predicate"}, ...
    ["These .m functions run on the native ones. So does every .m function that is not on ", ...
     "this page, Octave's or yours; it stays on the device if all that it calls does."]
    "Falls back", {"numerical"}, ...
    ["Where these are built into Octave, the arguments are gathered, the host computes, and ", ...
     "the results are uploaded. Built-in functions that are not on this page fall back too, ", ...
     "but their results stay on the host."]
    "Output", {"output"}, ...
    "These gather their arguments, as does `save`. That does not count as a fallback."
    "No data needed", {"untouched"}, ...
    "These describe a gpuArray, store it or pass it on."};

  text = ["# Functions\n\n<!-- Written by build-aux/list-functions. -->\n\n", ...
          wrap(["Every function accepts a gpuArray and gives the host's answer. This page ", ...
                "says where the work is done. `gpuStats` counts the calls that fall back to ", ...
                "the host, and `gpuFallback (\"error\")` finds them."])];
  names = fieldnames (ways);
  is_public = ! strncmp (names, "__", 2);
  for section = sections'
    [title, members, about] = section{:};
    listed = sort (names(is_public & ismember (struct2cell (ways), members)));
    text = [text, sprintf("\n## %s (%d)\n\n", title, numel (listed)), wrap(about), "\n", ...
            wrap(strjoin (strcat ("`", listed', "`")))];
  endfor
endfunction

function text = wrap (words)
  text = regexprep ([words, " "], '(.{1,100}) ', "$1\n");
endfunction
