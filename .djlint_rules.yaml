- rule:
    name: L001
    message: Keep template lines within 120 columns.
    flags: re.M
    patterns: ["^.{121,}$"]
- rule:
    name: L002
    message: Work this out in the activity's view. A template only lays out.
    flags: re.DOTALL
    patterns: ['\{[{%][^}]*\|(round|abs|selectattr|rejectattr)\b[^}]*\}+']
