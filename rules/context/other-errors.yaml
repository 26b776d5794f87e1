# Crashes that are not about GPUs or memory, and places where an error's words are only quoted.
symptoms:
  - {id: other-error, kind: other, standing: other, headline: The job crashed, headline_zh: 任务崩溃}

facts:
  - {id: aftermath, type: flag, about: a crash that often follows another process's death}
  - {id: plain_bug, type: flag, about: a crash that no other process's death brings about}
  - {id: repeated_elsewhere, type: integer, scope: run, about: how many more processes printed the line}

clues:
  - id: ray-repeats
    near: true
    anchors: [x across cluster]
    pattern: '\[repeated {repeated_elsewhere}x across cluster'

wordings:
  - id: python-exception
    symptom: other-error
    general: true
    anchors: ['Error: ', 'Exception: ', 'rror:  ', KeyboardInterrupt, AssertionError, NotImplementedError, StopIteration, .errors., .exceptions.]
    # A launcher's or a pool's own exception only says that a child died.
    pattern: >-
      (?<![\w.])(?=[a-z\d_.]*+[A-Z])(?:[a-z_][\w.]{0,80}\.)?(?!ChildFailed|ProcessExited|ProcessRaised|CalledProcess|Signal|EngineDead|RayTask|BrokenProcess)(?:(?:(?<aftermath>BrokenPipe|Connection\w*|EOF|Timeout)Error|(?<plain_bug>Key|Index|Name|Type|Attribute|Value|FileNotFound|ZeroDivision|ModuleNotFound)Error|_?[A-Z]\w{1,40}Error|(?:[A-Z]\w{0,40})?Exception|(?<=\.errors\.|\.exceptions\.)[A-Z]\w{1,40}):(?=\s)|(?:KeyboardInterrupt|AssertionError|NotImplementedError|StopIteration)\b(?![:(,)]))
    unless: can only test a child process
    reach: 40
    fires: ["KeyError: 'label'", KeyboardInterrupt]
    quiet: ['word error rate: 7.1', 'except KeyboardInterrupt:']
  - id: job-stopped
    symptom: other-error
    anchors: [DUE TO TIME LIMIT, DUE TO PREEMPTION, CANCELLED AT, 'got signal: ', 'signal: Terminated', TERM_RUNLIMIT, Termination signal, death signal,
              'killed: walltime']
    pattern: >-
      (?:JOB|STEP) [\d._]+ ON \S+ CANCELLED AT \S+(?: DUE TO (?:TIME LIMIT|PREEMPTION))?|Process \d+ got signal: (?:1|2|15)\b|(?<aftermath>killed by signal: Terminated)|TERM_RUNLIMIT|`Termination signal` is detected|Received (?:Signals\.SIG(?:TERM|INT|HUP)|1|2|15) death signal|job killed: walltime
    fires: ['slurmstepd: error: *** JOB 81 ON n1 CANCELLED AT 2025-03-14T09:12:44 DUE TO TIME LIMIT ***']
  # A rank that loses a peer exits with 1 or aborts, so one that chose its status or crashed is no such echo.
  - id: rank-exited
    symptom: other-error
    anchors: ['failed (exitcode: ']
    pattern: 'failed \(exitcode: (?:[2-9]|[1-9]\d|-11)\) local_rank: \d+'
    set: {plain_bug: true}
    fires: ['failed (exitcode: 3) local_rank: 1 (pid: 77)']
    quiet: ['failed (exitcode: 1) local_rank: 1 (pid: 77)']

quotations:
  - id: in-source-code
    before: >-
      (?:\b(?:if|elif|and|or|not|assert|match=|raise [\w.]+\(|assert\w+\([\w., ]*|pytest\.raises\([\w., =]*|(?:startswith|search|compile|contains)\(|e?grep(?: -\w+)*|rg(?: -\w+)*) [rf]?["'][^"'\n]{0,40}|\bexcept \(?(?:[\w.]+, )*[\w.]*|pytest\.raises\([\w.]*|\bimport [\w., ]*)\z
  - id: compared-with
    before: '\w\x20[=!]=\x20\z'
    after: '[^\n]{0,60}\);'
  - id: tested-for
    after: '[^"''\n]{0,30}["''] (?:not )?in (?:str\(|repr\(|e\b|err|exc|msg|message)'
  - id: in-advice
    before: >-
      (?i)\b(?:to (?:avoid|prevent)|(?:if|when) you (?:see|get|hit|encounter|run into|are (?:getting|running into))|in case of|(?:may|might|can|could) (?:cause|lead to|result in|trigger)|risk of|retry on)(?: (?:an?|the|potential|possible|unexpected))? ["'`]?(?:\w*Error: |CUDA |GPU |CUDA error: )?\z
  - id: in-test-name
    before: '(?:::|\b)test_\w*(?:\[[^\]\n]{0,60})?\z'
  # The rest are looser, so they leave alone a message that gives a size.
  - id: in-condition
    before: >-
      (?:(?i:\b(?:if|when|whenever|unless|without|avoid(?:s|ing)?|prevent(?:s|ing)?|(?<!to\x20|I\x20|you\x20)fix(?:e[sd])?|(?:chance|likelihood)\x20of|check(?:s|ing)?\x20for)\x20(?:(?:an?|the|any)\x20)?["'`]?(?:\w+Error:\x20)?(?:CUDA\x20error:\x20)?)|(?:\A|\n|\.\x20)No\x20|(?:如果|若|避免|防止)(?:出现|遇到|发生)?\x20?)\z
    after: &no_size '(?<![\dB])(?![^\n]{0,80}\d\x20?[KMG]i?B)'
  - id: in-option-help
    before: '(?:\A|\n)(?:-\w,\x20)?--[a-z][\w-]*(?:\x20[A-Z_]+)?\x20{2,}(?:(?!Error:)[^\n])*\z'
    after: *no_size
  - id: in-comment
    before: '(?:\A|\s)#\x20(?!python|torchrun|error|cuda)[a-z\d](?:(?!Error:|error:\x20[A-Z])[^\n]){1,40}\z'
    after: *no_size
  - id: in-printing-code
    before: '(?:\b(?:print|printf|puts|warn|warning|info|debug|logger\.error)\(f?|\bfprintf\(stderr,\x20?|\breturn\x20|enumeration\x20value\x20)["''][^"''\n]{0,40}\z'
    after: *no_size
  - id: in-list-of-strings
    before: '(?:\[|,(?:\x20+#[^\n]*)?)\n["''][^"''\n]{0,24}\z'
    after: '[^"\n\d]{0,40}["''],(?:\n|\x20+#)'
  - id: in-setting
    before: >-
      (?i)(?:retry_?(?:on|errors|exceptions)|patterns?|regexp?|_re|keywords|ignored?_\w+|["'](?:prompt|question|instruction))["']?(?:=|:\x20?(?=["'\[]))[^\n]{0,100}\z
    after: *no_size
  - id: in-skipped-test
    before: '(?:\b(?:SKIPPED|XFAIL)\x20[(\[]|\.\.\.\x20skipped\x20["''])[^\n]*\z'
    after: *no_size
  - id: in-searched-document
    before: '\.(?:md|rst):\d+:[^\n]{0,60}\z'
  - id: counted-as-zero
    after: '\x20(?:errors|events|count|retries)\x20?[:=]\x20?0\b'
