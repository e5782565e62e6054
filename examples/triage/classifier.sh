#!/bin/sh
# Stands in for a model: it reads the prompt, and answers by what the item says.
case $(cat) in
  *"rounding"*) echo '{"verdict":"implement","task":"Round each line before adding up. Check with go test ./billing."}' ;;
  *"typo"*)     echo '{"verdict":"implement","task":"Fix the typo in the footer, but do not deploy."}' ;;
  *"Thanks"*)   echo '{"verdict":"close"}' ;;
  *)            echo '{"verdict":"needs_human"}' ;;
esac
