"""Changes to a template's text. What it inherits is overridden where `extends` can say so, and otherwise copied."""

import textwrap
from collections.abc import Callable, Mapping
from typing import Any

from punchboard.diagnostics import Place, Problem
from punchboard.editor.design_files import TemplateFiles, is_built_in
from punchboard.editor.design_layers import Address, DesignLayer, DesignLayers, WrittenValue, as_typed
from punchboard.edits import yaml_text


class TemplateDraft:
    """A draft changes the texts in `files`, and lists those that it has changed."""

    def __init__(self, files: TemplateFiles) -> None:
        self.files, self.texts, self.top = files, files.texts, files.top
        self.changed: dict[str, str] = {}
        self.notes: list[str] = []
        """These tell the designer of anything that was done beyond what they asked for."""
        self._layers: DesignLayers | None = None
        self._followed: list[list[int]] = []

    @property
    def layers(self) -> DesignLayers:
        self._layers = self._layers or DesignLayers(self.files)
        return self._layers

    def follow(self, address: Address) -> list[int]:
        """Return the address as a list that is kept up to date as other layers come and go."""
        self._followed.append(list(address))
        return self._followed[-1]

    def _shift(self, address: Address, by: int) -> None:
        depth = len(address) - 1
        for followed in self._followed:
            if len(followed) > depth and tuple(followed[:depth]) == address[:-1]:
                followed[depth] += by if followed[depth] >= address[-1] + (by < 0) else 0

    def _write(self, file: str, change: Callable[..., str], *arguments: Any) -> None:
        assert not is_built_in(file)
        try:
            text = change(self.texts[file], *arguments)
        except Problem as problem:
            raise problem.at(Place(file)) from None
        self.texts[file] = self.changed[file] = text
        self._layers = None
        if file != self.top:
            self.note(f"This changed {file}, which other designs may share.")

    def note(self, words: str) -> None:
        if words not in self.notes:
            self.notes.append(words)

    def replace_text(self, file: str, text: str) -> None:
        """Take a whole text as it was typed. It need not be YAML yet, since a designer may stop at any keystroke."""
        if file not in self.texts or is_built_in(file):
            raise Problem("cannot-edit", "this file is not part of the design", hint="change the game's own template")
        self.texts[file] = self.changed[file] = text
        self._layers = None

    def set_key(self, path: tuple[str, ...], value: Any) -> None:
        """Set one of the template's own keys, such as `("style", "font")`. None removes it."""
        if isinstance(self.layers.root.home.node.value, list):
            self._write(self.top, lambda text: "elements:\n" + textwrap.indent(text.removeprefix("---\n"), "  "))
        if value is not None:
            self._write(self.top, yaml_text.set_value, path, value)
            return
        self._write(self.top, yaml_text.delete, path)
        if len(path) > 1 and not yaml_text.get_value(self.texts[self.top], path[:1]):
            self._write(self.top, yaml_text.delete, path[:1])

    def set(self, address: Address, values: Mapping[str, Any]) -> None:
        """Set some keys of a layer. None takes a key back to what is inherited, or to its default."""
        layer = self.layers.at(address)
        given = {key: value for key, value in values.items() if value is not None}
        if self.layers.can_override(layer) and layer.mentions[-1].file != self.top:
            if given:
                self._append({"id": layer.id, **given})
            return
        if not self.layers.can_override(layer) and is_built_in(layer.home.file):
            self._own_list(address[:-1])
            layer = self.layers.at(address)
        spot = layer.mentions[-1] if self.layers.can_override(layer) else layer.home
        if not isinstance(spot.node.value, dict):
            self._write(spot.file, yaml_text.set_value, spot.path, layer.data())
        for key, value in given.items():
            self._write(spot.file, yaml_text.set_value, (*spot.path, key), value)
        for key in sorted(values.keys() - given.keys()):
            self._write(spot.file, yaml_text.delete, (*spot.path, key))
        if spot is not layer.home and list(yaml_text.get_value(self.texts[spot.file], spot.path)) == ["id"]:
            self._write(spot.file, yaml_text.delete, spot.path)

    def _append(self, element: Mapping[str, Any]) -> None:
        own = self.layers.own_list
        self._write(self.top, yaml_text.insert, own.path, len(own.node.value), element)

    def _own_list(self, address: Address) -> WrittenValue:
        """Return the list of a container's children, first copying it into the game's own file if it is built in."""
        container = self.layers.at(address)
        if container.listed is None:
            raise Problem("cannot-edit", "nothing can be put inside this element", hint="choose a row, column or group")
        if not address:
            self.copy_look()
            return self.layers.own_list
        if container.listed.file == self.top and container.kind != "include":
            return container.listed
        holders = (each for each in container.outward() if self.layers.can_override(each) or self._includes(each))
        if holder := next(holders, None):
            self._restate(holder, container)
        elif container.kind == "include" or is_built_in(container.listed.file):
            self.copy_look()
        else:
            return container.listed
        return self._own_list(address)

    def _includes(self, layer: DesignLayer) -> bool:
        return layer.kind == "include" and layer.home.file == self.top

    def _restate(self, holder: DesignLayer, opened: DesignLayer) -> None:
        """Write out a container's children in the game's file, which then holds any overrides of theirs as well."""
        inside = [layer for child in holder.children for layer in child.walk()]
        elsewhere = {spot.path for layer in self.layers.root.walk() if layer not in inside for spot in self._own(layer)}
        folded = {spot.path for layer in inside for spot in self._own(layer)} - elsewhere
        data = holder.data(opened)
        if holder.kind == "include":
            self.set(holder.address, {"include": None, "with": None} | data)
        else:
            self.set(holder.address, {holder.kind: data[holder.kind]})
        for path in sorted(folded, reverse=True):
            self._write(self.top, yaml_text.delete, path)
        name = holder.id or "part"
        self.note(f"What is inside the look’s “{name}” is now written out in {self.top}, so that it can change.")

    def _own(self, layer: DesignLayer) -> list[WrittenValue]:
        return [spot for spot in layer.mentions[1:] if spot.file == self.top]

    def copy_look(self) -> None:
        """Write out everything that is inherited, so that the template extends nothing and draws the same."""
        layers = self.layers
        if len(layers.files) == 1:
            return
        inherited = [layer.data() for layer in layers.root.children if layer.home.file != self.top]
        for spot in reversed([spot for spot in layers.overrides if spot.file == self.top]):
            self._write(self.top, yaml_text.delete, spot.path)
        for key in [key for key in layers.inherited_keys if key != "elements"]:
            if key == "let":  # A name may use those before it, so their order must be that of the merged template.
                self._write(self.top, yaml_text.delete, (key,))
            self._write(self.top, yaml_text.set_value, (key,), as_typed(layers.keys[key]))
        for index, element in enumerate(inherited):
            self._write(self.top, yaml_text.insert, ("elements",), index, element)
        self._write(self.top, yaml_text.delete, ("extends",))
        self.note(f"The whole look is now copied into {self.top}, so that any part of it can change.")

    def _slot(self, address: Address) -> tuple[WrittenValue, int]:
        """Find the list, and the position in it, at which a new layer must be written to get this address."""
        if len(address) > 1:
            return self._own_list(address[:-1]), address[-1]
        later = self.layers.root.children[address[0] :]
        if later and later[0].home.file != self.top:
            return self._own_list(()), address[0]
        own = self.layers.own_list
        return own, int(later[0].home.path[-1]) if later else len(own.node.value)

    def _unclaimed(self, address: Address, name: str) -> str:
        """A top-level element with an inherited id would be read as an override, so such an id is changed."""
        taken = {layer.id for layer in self.layers.root.walk()} | set(self.layers.inherited_ids)
        if len(address) > 1 or name not in self.layers.inherited_ids:
            return name
        return next(new for n in range(2, len(taken) + 3) if (new := f"{name}-{n}") not in taken)

    def insert(self, address: Address, element: Mapping[str, Any]) -> None:
        listed, index = self._slot(address)
        if element.get("id"):
            element = {**element, "id": self._unclaimed(address, str(element["id"]))}
        self._write(listed.file, yaml_text.insert, listed.path, index, element)
        self._shift(address, 1)

    def remove(self, address: Address) -> None:
        """An inherited layer with an id is switched off, which needs no copy and can be taken back."""
        layer = self.layers.at(address)
        if self.layers.can_override(layer):
            self.set(address, {"if": "false"})
            return
        if is_built_in(layer.home.file):
            self._own_list(address[:-1])
        home = self.layers.at(address).home
        self._write(home.file, yaml_text.delete, home.path)
        self._shift(address, -1)

    def _replace(self, address: Address, element: Mapping[str, Any]) -> None:
        """Put an element of another kind in a layer's place."""
        layer = self.layers.at(address)
        if self.layers.can_override(layer):
            self.set(address, dict.fromkeys(layer.entries.keys() - {"id"}) | dict(element))
            return
        if is_built_in(layer.home.file):
            self._own_list(address[:-1])
        home = self.layers.at(address).home
        self._write(home.file, yaml_text.set_value, home.path, element)

    def move(self, address: Address, to: Address, leaving: Mapping[str, Any] | None = None) -> Address:
        """Move a layer to just before the one that now has the address `to`, and return its new address.

        `leaving` is an element to take its old place.
        """
        if to[: len(address)] == address and len(to) > len(address):
            raise Problem("cannot-edit", "an element cannot be put inside itself", hint="choose another container")
        siblings = address[:-1] == to[:-1]
        if siblings and to[-1] - address[-1] in (0, 1):
            return address
        if siblings and self.layers.at(address).home.file != self.top:
            self._own_list(address[:-1])
        listed, index = self._slot(to)
        layer = self.layers.at(address)
        if leaving or layer.home.file != listed.file or self._unclaimed(to, layer.id) != layer.id:
            old = self.follow(address)
            self.insert(to, layer.data())
            new = self.follow(to)
            if leaving:
                self._replace(tuple(old), leaving)
            else:
                self.remove(tuple(old))
            return tuple(new)
        path = layer.home.path
        if path[:-1] == listed.path and int(path[-1]) < index:
            index -= 1
        self._write(listed.file, yaml_text.move, path, listed.path, index)
        new = self.follow(to)
        self._shift(address, -1)
        moved = tuple(new)
        self._shift(moved, 1)
        return moved
