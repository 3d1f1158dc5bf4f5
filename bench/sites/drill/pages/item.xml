<page><param name="id"/><data source="item"/></page>
