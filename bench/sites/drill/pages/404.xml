<page><content>No such page</content></page>
