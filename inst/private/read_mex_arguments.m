## What the arguments of mexcuda ask for. The flags and linker flags are nvcc's, and the linker
## words go past it to the linker.
function request = read_mex_arguments (words)
  request = struct ("name", "", "folder", ".", "links", true, "interleaves", false,
                    "is_verbose", false, "is_dry_run", false, "makes_ptx", false,
                    "has_int_sizes", false, "uses_blas", false, "uses_nvcc", true);
  for list = {"files", "includes", "library_folders", "defines", "flags", "linker_flags", ...
              "linker_words"}
    request.(list{1}) = {};
  endfor
  while (! isempty (words))
    [request, words] = read_one (request, words{1}, words(2:end));
  endwhile

  if (request.has_int_sizes && request.interleaves)
    error ("mexcuda: -compatibleArrayDims cannot be combined with -R2018a");
  endif

  ## nvcc knows no version numbers, and the result must not remember a temporary path.
  is_shared = ! cellfun ("isempty", regexp (request.files, '\.so[.\d]*$'));
  for k = fliplr (find (is_shared)(:)')
    [folder, name, extension] = fileparts (make_absolute_filename (request.files{k}));
    request.library_folders{end+1} = folder;
    request.linker_flags = [{["-l:" name extension]}, request.linker_flags];
    request.files(k) = [];
  endfor
  if (isempty (request.files))
    error ("mexcuda: no source file was given");
  endif
  [folder, name, extension] = fileparts (request.name);
  if (isempty (request.name))
    [~, name] = fileparts (request.files{1});
  elseif (! startsWith (extension, ".mex"))
    name = [name extension];
  endif
  request.name = name;
  if (is_absolute_filename (folder))
    request.folder = folder;
  elseif (! isempty (folder))
    request.folder = [request.folder "/" folder];
  endif
endfunction

function [request, rest] = read_one (request, word, rest)
  if (any (strcmp (word, {"-output", "-o", "-outdir", "-I", "-L", "-l", "-D", "-U"})))
    [value, rest] = take_value (word, rest);
  else
    value = word(3:end);
  endif
  switch (word)
    case {"-output", "-o"}
      request.name = tilde_expand (value);
    case "-outdir"
      request.folder = tilde_expand (value);
    case "-c"
      request.links = false;
    case {"-ptx", "--ptx"}
      [request.links, request.makes_ptx] = deal (false, true);
    case {"-compatibleArrayDims", "-largeArrayDims"}
      request.has_int_sizes = strcmp (word, "-compatibleArrayDims");
    case {"-lmwblas", "-lmwlapack"}
      request.uses_blas = true;
    case "-f"
      ## Such a file tells MATLAB how to run nvcc.
      [~, rest] = take_value (word, rest);
    case {"-v", "-n"}
      request.is_verbose = true;
      request.is_dry_run |= strcmp (word, "-n");
    case {"-R2018a", "-R2017b"}
      request.interleaves = strcmp (word, "-R2018a");
    case "-G"
      request.flags(end+1:end+2) = {"-g", "-G"};
    case "-dynamic"
      request.flags{end+1} = "-rdc=true";
      request.linker_flags{end+1} = "-lcudadevrt";
    case {"", "-O", "-silent", "-cxx"}
      ## These are the defaults.
    case {"-arch", "-gencode", "-code", "-std", "-ccbin", "-maxrregcount", "-Xcompiler", ...
          "-Xlinker", "-Xptxas", "--compiler-options", "--default-stream", ...
          "--generate-code", "--gpu-architecture", "--gpu-code"}
      [value, rest] = take_value (word, rest);
      request.flags(end+1:end+2) = {word, bracketed(unquoted (value))};
    otherwise
      [request, rest] = read_by_prefix (request, word, value, rest);
  endswitch
endfunction

function [value, rest] = take_value (option, rest)
  if (isempty (rest))
    error ("mexcuda: %s needs a value", option);
  endif
  value = rest{1};
  rest(1) = [];
endfunction

function [request, rest] = read_by_prefix (request, word, value, rest)
  setting = regexp (word, '^([A-Z_]+(?:FLAGS|LIBS))=(.*)', "tokens", "once");
  if (strncmp (word, "-I", 2))
    request.includes{end+1} = unquoted_path (value);
  elseif (strncmp (word, "-L", 2))
    request.library_folders{end+1} = unquoted_path (value);
  elseif (any (strcmp (word, {"-lmwgpu", "-lgpu", "-lmex", "-lmx", "-lmat", "-lut"})))
    ## MATLAB's libraries: Octave and the package provide their functions.
  elseif (strncmp (word, "-l", 2) && ! strcmp (word, "-lineinfo"))
    request.linker_flags{end+1} = ["-l" value];
  elseif (strncmp (word, "-D", 2))
    request.defines{end+1} = value;
  elseif (strncmp (word, "-U", 2))
    request.flags{end+1} = ["-U" value];
  elseif (strncmp (word, "-Wl,", 4))
    request.linker_words = [request.linker_words, ...
                            regexprep(ostrsplit (word(5:end), ",", true), '["'']|\\(?=\$)', "")];
  elseif (word(1) == "-")
    request.flags{end+1} = regexprep (bracketed (word), '^([\w-]+=)(["''])(.*)\2$', "$1$3");
  elseif (! isempty (setting))
    rest = [words_of_setting(setting{:}), rest];
  else
    request.files = [request.files, existing_files(unquoted_path (word))];
  endif
endfunction

## Build scripts for MATLAB put quotes around paths.
function path = unquoted_path (path)
  if (! exist (path, "file"))
    path = tilde_expand (unquoted (path));
  endif
endfunction

function text = unquoted (text)
  text = regexprep (text, '^(["''])(.*)\1$', "$2");
endfunction

## The same as code=\"sm_80,compute_80\", but with nothing for a shell to read.
function flag = bracketed (flag)
  flag = regexprep (flag, 'code=\\?"([\w,]+)\\?"', "code=[$1]");
endfunction

function files = existing_files (pattern)
  files = {pattern};
  if (! isfile (pattern))
    files = glob (pattern)';
  endif
  if (isempty (files))
    error ("mexcuda: there is no file %s", pattern);
  endif
endfunction

## As in CXXFLAGS="$CXXFLAGS -fopenmp". What the variable held is always kept.
function words = words_of_setting (name, text)
  text = regexprep (unquoted (text), '\\?\$[A-Z_]+(FLAGS|LIBS)\>', "");
  words = regexp (text, '(?:"[^"]*"|\S)+', "match");
  if (strncmp (name, "NVCC", 4) || isempty (words))
    return;
  endif
  ## MATLAB's mexcuda hands these variables to nvcc, so they may hold options for either compiler.
  for_nvcc = ['^--?(X(compiler|linker|ptxas)|(compiler|linker|ptxas)-options|gencode|' ...
              'generate-code|arch|gpu-\w+|code|ccbin|use_fast_math|default-stream|' ...
              'maxrregcount|rdc|expt-[\w-]+)(=|$)'];
  is_for_nvcc = ! cellfun ("isempty", regexp (words, for_nvcc, "once"));
  takes_value = ! cellfun ("isempty", regexp (words, '^(-X[a-z]+|--[a-z]+-options)$', "once"));
  is_for_nvcc(2:end) |= takes_value(1:end-1);
  for k = fliplr (find (! is_for_nvcc))
    if (! isempty (regexp (words{k}, '^-(?![ILlDU]|Wl,|std=c\+\+)', "once")))
      words = [words(1:k-1), {"-Xcompiler", words{k}}, words(k+1:end)];
    endif
  endfor
endfunction
