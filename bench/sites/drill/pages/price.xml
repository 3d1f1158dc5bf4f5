<page><data source="price"/></page>
