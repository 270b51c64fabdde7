# Does expert beat a plain search with the same policy and as much CPU?
command: match
rules: { preset: quinientos }
# With these samples a round costs both about the same; "npm run bench -- expert" checks that.
entrants: [expert, 'monte-carlo:rollout=heuristic,samples=1408']
games: 1000
seed: expert-monte-carlo
