## Runs nvcc for mexcuda. nvcc hands its arguments to a shell, and splits some at commas. So it gets
## only plain words: other paths go through links, and other definitions through a header.
## For mex, the host's compiler can take its place.
function build_mex_file (nvcc, request)
  work.folder = tempname (merge (is_plain (tempdir ()), tempdir (), "/tmp"), "mexcuda-");
  work.links = cell (0, 2);
  make_private_folder (work.folder);
  unwind_protect
    build_in (work, nvcc, request);
  unwind_protect_cleanup
    run_program ({"rm", "-rf", "--", work.folder});
  end_unwind_protect
endfunction

function yes = is_plain (word)
  yes = all (isalnum (word) & word < 128 | any (word == "_./+-=:@"', 1));
endfunction

function build_in (work, nvcc, request)
  for flag = [request.flags, request.linker_flags]
    if (! is_plain (regexprep (flag{1}, '[][, ]', "")))
      error ("mexcuda: nvcc would let a shell interpret the option %s", flag{1});
    endif
  endfor
  common = [{nvcc, "-Xcompiler", "-fPIC,-fexceptions"}, request.flags];
  if (! any (strncmp (common, "-O", 2) | strcmp (common, "-g")))
    common{end+1} = "-O2";
  endif
  [work, includes] = plain_paths (work, request.includes);
  compile = [common, definitions(work, request), strcat("-I", includes)];

  objects = {};
  for file = request.files
    [work, objects{end+1}] = compiled (work, request, compile, file{1}, numel (objects));
  endfor

  if (request.links)
    [work, libraries] = library_flags (work, nvcc, request);
    [work, support] = support_object (work, request, nvcc, objects);
    built = [work.folder "/built.so"];
    run_nvcc (work, request, [common, {"-shared", "-Xlinker", "-Bsymbolic", "-o", built}, ...
                              objects, support, octave_parts(work, request), libraries, ...
                              request.linker_flags]);
    deliver (request, built, [request.name "." mexext()]);
  endif
endfunction

## What the linker gets for FILE, which is compiled if it is a source.
function [work, result] = compiled (work, request, compile, file, number)
  [folder, name, extension] = fileparts (make_absolute_filename (file));
  [work, folder] = plain_paths (work, {folder});
  result = [folder{1} "/" name extension];
  if (! is_plain (result))
    [work, result] = link_to (work, file, extension);
  endif
  if (! any (strcmp (extension, {".cu", ".c", ".cc", ".cpp", ".cxx"})))
    return;
  endif
  ## nvcc also shows its shell where a link leads.
  source = result;
  if (! is_plain (canonicalize_file_name (file)))
    source = write_file (work, sprintf ("source%d%s", number, extension),
                         '#include "%s"\n', source);
  endif
  [action, ending] = merge (request.makes_ptx, {"-ptx", ".ptx"}, {"-c", ".o"}){:};
  result = sprintf ("%s/%d%s", work.folder, number, ending);
  words = [compile, {["-I" folder{1}], action, source, "-o", result}];
  if (strcmp (extension, ".cu"))
    words(end+1:end+2) = {"-include", "old_cuda/removed.h"};
  endif
  try
    run_nvcc (work, request, words);
  catch failure
    if (isempty (strfind (failure.message, "texture is not a template")))
      rethrow (failure);
    endif
    run_nvcc (work, request, [words, {"-DGA_TEXTURE_REFERENCES"}]);
  end_try_catch
  if (request.makes_ptx && isscalar (request.files))
    name = regexprep (request.name, '\.ptx$', "");
  endif
  if (! request.links)
    deliver (request, result, [name ending]);
  endif
endfunction

## The parts of MATLAB's libraries that have to be inside the MEX file.
function [work, objects] = support_object (work, request, nvcc, linked)
  mentions_device = @(file) ! isempty ([strfind(fileread (file), "cudaDeviceReset"), ...
                                        strfind(fileread (file), "cudaSetDevice")]);
  wraps = ! request.is_dry_run && any (cellfun (mentions_device, linked));
  here = fileparts (mfilename ("fullpath"));
  [work, folders] = plain_paths (work, [{here}, request.includes(end-1:end)]);
  names = {"mex_support.c", "mex_blas.c", "mex_devices.c"}([true, request.uses_blas, wraps]);
  source = write_file (work, "support.c", '#include "%s"\n', names{:});
  objects = {[work.folder "/support.o"]};
  run_nvcc (work, request, [{nvcc, "-Xcompiler", "-fPIC,-fexceptions", "-c", source, "-o"}, ...
                            objects, strcat("-I", folders), host_compiler(request.flags)]);
  if (wraps)
    objects(end+1:end+2) = {"-Xlinker", "--wrap=cudaDeviceReset,--wrap=cudaSetDevice"};
  endif
endfunction

function flags = host_compiler (flags)
  options = '^--?(ccbin|compiler-bindir|allow-unsupported)';
  is_choice = cellfun (@(flag) any (regexp (flag, options)), flags);
  is_choice(2:end) |= strcmp (flags(1:end-1), "-ccbin");
  flags = flags(is_choice);
endfunction

function [work, link] = link_to (work, path, extension)
  extension = regexprep (extension, '[^\w.]', "");
  link = sprintf ("%s/link%d_%s", work.folder, rows (work.links), extension);
  work.links(end+1, :) = {link, make_absolute_filename(path)};
  [status, message] = symlink (work.links{end, 2}, link);
  if (status != 0)
    error ("mexcuda: cannot create %s: %s", link, message);
  endif
endfunction

function [work, paths] = plain_paths (work, paths)
  paths = cellfun (@make_absolute_filename, paths, "UniformOutput", false);
  for k = find (! cellfun (@is_plain, paths))
    [work, paths{k}] = link_to (work, paths{k}, "");
  endfor
endfunction

function flags = definitions (work, request)
  defines = [{"MATLAB_MEX_FILE", sprintf("MX_HAS_INTERLEAVED_COMPLEX=%d", request.interleaves)}, ...
             repmat({"MX_COMPAT_32"}, 1, request.has_int_sizes), request.defines];
  plain = cellfun (@is_plain, defines);
  flags = strcat ("-D", defines(plain));
  if (! all (plain))
    lines = regexprep (defines(! plain), {'^([^=]*)$', '^([^=]*)='}, {"$1=1", "$1 "});
    flags(end+1:end+2) = {"-include", write_file(work, "defines.h", "#define %s\n", lines{:})};
  endif
endfunction

function file = write_file (work, name, varargin)
  file = [work.folder "/" name];
  fid = fopen (file, "w");
  if (fid < 0 || fprintf (fid, varargin{:}) < 0 || fclose (fid) != 0)
    error ("mexcuda: cannot write %s", file);
  endif
endfunction

## The MEX file finds its libraries, and CUDA's, where the linker did.
function [work, flags] = library_flags (work, nvcc, request)
  toolkit = fileparts (fileparts (canonicalize_file_name (nvcc)));
  folders = request.library_folders;
  if (request.uses_nvcc)
    folders = [folders, strcat({toolkit}, {"/lib64", "/lib"})];
  endif
  folders = cellfun (@make_absolute_filename, folders(cellfun (@isfolder, folders)),
                     "UniformOutput", false);
  words = [request.linker_words, repmat({"-rpath", strjoin(folders, ":")}, 1, ! isempty (folders))];
  flags = {};
  if (isempty (words))
    return;
  endif
  ## The host's compiler reads the file, in place of the word after one -Xlinker.
  options = write_file (work, "linker-options", '"%s"\n',
                        strjoin (regexprep (words, '([\\"])', '\\$1'), '" -Xlinker "'));
  [work, folders] = plain_paths (work, folders);
  flags = [strcat("-L", folders), {"-Xlinker", ["@" options]}];
endfunction

## What mkoctfile adds to a MEX file: marks that Octave looks for, and from version 10 a library.
function parts = octave_parts (work, request)
  parts = {};
  marks = repmat ({"__mx_has_interleaved_complex__ = 1"}, 1, request.interleaves);
  folder = __octave_config_info__ ("octlibdir");
  library = regexp (readdir (folder), '^liboctmex\.so\.(\d+)$', "tokens", "once");
  for number = [library{:}]
    marks{end+1} = ["__octave_mex_soversion__ = " number{1}];
    parts = {[work.folder "/liboctmex.so"]};
    symlink ([folder "/liboctmex.so." number{1}], parts{1});
    parts(end+1:end+2) = {"-Xlinker", ["-rpath," folder]};
  endfor
  if (! isempty (marks))
    parts{end+1} = write_file (work, "marks.c", "const int %s;\n", marks{:});
  endif
endfunction

## What nvcc would pass on to the host's compiler.
function words = for_host_compiler (words)
  for k = fliplr (find (strcmp (words, "-Xcompiler") | strcmp (words, "-Xlinker")))
    parts = ostrsplit (words{k+1}, ",", true);
    if (strcmp (words{k}, "-Xlinker"))
      parts = [repmat(words(k), size (parts)); parts](:)';
    endif
    words = [words(1:k-1), parts, words(k+2:end)];
  endfor
  ## The standard of one language draws a warning in the other.
  is_standard = strncmp (words, "-std=", 5);
  is_for_cxx = ! cellfun ("isempty", strfind (words, "++"));
  words(is_standard & is_for_cxx == any (endsWith (words, ".c"))) = [];
  ## g++ would take C for C++.
  for k = fliplr (find (endsWith (words, ".c")))
    words = [words(1:k-1), {"-x", "c", words{k}}, words(k+1:end)];
    if (k + 2 < numel (words))
      words = [words(1:k+2), {"-x", "none"}, words(k+3:end)];
    endif
  endfor
endfunction

function run_nvcc (work, request, words)
  if (! request.uses_nvcc)
    words = for_host_compiler (words);
  endif
  if (request.is_verbose)
    printf ("%s\n", with_real_paths (work, strjoin (words)));
  endif
  if (request.is_dry_run)
    return;
  endif
  [status, output] = run_program ([{"env", ["TMPDIR=" work.folder]}, words]);
  if (status != 0)
    error ("gpuarray:nvcc-failed", "mexcuda: %s failed:\n%s",
           merge (request.uses_nvcc, "nvcc", words{1}), with_real_paths (work, output));
  endif
  printf ("%s", with_real_paths (work, output));
endfunction

function text = with_real_paths (work, text)
  for link = work.links'
    text = strrep (text, link{:});
  endfor
endfunction

## The folder must be new, as one that somebody else made first would be theirs.
function make_private_folder (folder)
  [status, output] = run_program ({"mkdir", "-m", "700", "--", folder});
  if (status != 0)
    error ("mexcuda: %s", output);
  endif
endfunction

function make_folder (folder)
  [made, message] = mkdir (folder);
  if (! made)
    error ("mexcuda: cannot create %s: %s", folder, message);
  endif
endfunction

## A new file takes the old one's place, as that may be loaded.
function deliver (request, built, name)
  if (request.is_dry_run)
    return;
  endif
  make_folder (request.folder);
  [status, output] = run_program ({"mv", "-fT", "--", built, [request.folder "/" name]});
  if (status != 0)
    error ("mexcuda: %s", output);
  endif
  if (isvarname (request.name))
    clear ("-functions", request.name, ["*." request.name]);
  endif
  rehash ();
  if (request.links && ! __gpu_retire_mex__ (canonicalize_file_name ([request.folder "/" name])))
    error ("gpuarray:mex:outdated",
           ["mexcuda: %s was built, but Octave would go on running its old code, which a " ...
            "function handle or mexLock holds; clear that, or restart Octave"], name);
  endif
endfunction
