"""What becomes of a gated tool's result in OpenAI Agents."""

import asyncio
import copy
from typing import Any

from agents import FunctionTool, ItemHelpers, RunContextWrapper, ToolOutputText
from agents.tool import (
    invoke_function_tool,
    resolve_function_tool_failure_error_function,
    set_function_tool_failure_error_function,
)
from agents.tool_context import ToolContext

from ._outcome import was_cut_short
from ._review import Review


async def run_write(tool: FunctionTool, review: Review, run: ToolContext[Any], arguments: str) -> Any:
    """Runs the tool under its own timeout, and notes how it ended.

    The framework turns a tool's exception or timeout into a result, which would be reported as a write that worked.
    """
    explain = resolve_function_tool_failure_error_function(tool)

    def note(run: RunContextWrapper[Any], error: Exception) -> Any:
        review.failed = True
        review.unknown |= was_cut_short(error)
        return explain(run, error) if explain else None

    noting = set_function_tool_failure_error_function(copy.copy(tool), note)
    invoke = noting.on_invoke_tool

    async def write(run: ToolContext[Any], arguments: str) -> Any:
        try:
            return await invoke(run, arguments)
        except asyncio.CancelledError:
            review.unknown = True
            raise

    noting.on_invoke_tool = write
    return await invoke_function_tool(function_tool=noting, context=run, arguments=arguments)


def with_note(run: ToolContext[Any], result: Any, note: str) -> Any:
    if not note:
        return result
    if not run.tool_call or isinstance(ItemHelpers.tool_call_output_item(run.tool_call, result)["output"], str):
        return f"{result}\n\n{note}"
    return [*(result if isinstance(result, list | tuple) else [result]), ToolOutputText(text=note)]
