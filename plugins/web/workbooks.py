"""The .xlsx template of a roster or a riddle list."""

import io

import openpyxl
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from bot.packs.entries import GUIDE_OPENING, GUIDE_TITLE
from rules.core.ui.workbook import Workbook


def template(workbook: Workbook) -> bytes:
    book, columns = openpyxl.Workbook(), workbook.offered or workbook.columns
    sheet, guide = book.worksheets[0], book.create_sheet(GUIDE_TITLE)
    sheet.title, sheet.freeze_panes = workbook.title, "B2"
    sheet.append([column.heading for column in columns])
    sheet.append([column.example if column.example != "" else None for column in columns])
    for number, column in enumerate(columns, 1):
        heading, entry = sheet.cell(1, number), get_column_letter(number)
        heading.font = Font(bold=True, color="FFFFFF")
        heading.fill = PatternFill("solid", fgColor="26365F" if column.required else "7F8BB0")
        sheet.column_dimensions[entry].width = 2 * max(len(column.heading), len(str(column.example))) + 4
        if column.kind in ("text", "list"):
            # Otherwise the answer 1/2 becomes a date.
            sheet.column_dimensions[entry].number_format = sheet.cell(2, number).number_format = "@"
    guide.append([GUIDE_OPENING, f"{workbook.help}第 2 行是例子，改掉或删掉都可以。"])
    for column in columns:
        guide.append([f"{column.heading}（{'必填' if column.required else '选填'}）", column.help])
    guide.column_dimensions["A"].width, guide.column_dimensions["B"].width = 24, 80
    for cell in guide["B"]:
        cell.alignment = Alignment(wrap_text=True, vertical="top")
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
