## Only the display of a statement's value is ever a summary.

%!shared x, g
%! x = int8 (mod (reshape (1:70000, [], 2), 100));
%! g = gpuArray (x);

%!assert (strcmp (disp (g), disp (x)))
%!assert (strcmp (evalc ("disp (g)"), evalc ("disp (x)")))
%!assert (strcmp (evalc ("fdisp (stdout, g)"), evalc ("fdisp (stdout, x)")))
%!assert (strcmp (disp (struct ("c", {{g}})), disp (struct ("c", {{x}}))))

%!test
%! file = tempname ();
%! fid = fopen (file, "w");
%! fdisp (fid, g);
%! fclose (fid);
%! text = fileread (file);
%! unlink (file);
%! assert (strcmp (text, disp (x)));

%!test
%! s.field = g;
%! for statement = {"g", "s", "display (g)"}
%!   text = evalc (statement{1});
%!   assert (numel (text) < 400 && any (strfind (text, "35000x2 int8 gpuArray")));
%! endfor
