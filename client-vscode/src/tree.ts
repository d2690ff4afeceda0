import { EventEmitter, TreeItemCollapsibleState, type TreeDataProvider, type TreeItem } from 'vscode';

export interface Row extends TreeItem {
  readonly children?: () => Row[] | Promise<Row[]>;
}

/** A view whose rows know their own children. */
export class Tree implements TreeDataProvider<Row> {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private roots: Row[] = [];

  getChildren(parent?: Row): Row[] | Promise<Row[]> {
    return parent ? (parent.children?.() ?? []) : this.roots;
  }

  getTreeItem(row: Row): TreeItem {
    return { collapsibleState: TreeItemCollapsibleState[row.children ? 'Collapsed' : 'None'], ...row };
  }

  protected setRoots(roots: Row[]): void {
    this.roots = roots;
    this.changed.fire();
  }
}
