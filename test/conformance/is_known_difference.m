## Whether doc/differences.md explains why this call can give other values than on the host.
function yes = is_known_difference (call)
  switch (call.name)
    case "polyfit"
      yes = call.outputs < 3 && cond (double (call.args{1}(:)) .^ (0:max (call.args{3}))) > 1e15;
    otherwise
      yes = false;
  endswitch
endfunction
